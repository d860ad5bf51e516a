"""Translates the body of a token function into the actions that do the same.

The function is followed once for each word that it looks for, and once for any other text. What all
the ways through it agree on is certain, whatever statements lie between. If they disagree on whether
there is a token or on the lexer's state, any guess could lose text in silence, so the rule fails.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .expressions import OtherText, Word
from .function_source import FunctionSource, NoSourceError
from .model import Effect, Keyword
from .paths import Path, Walker

MOST_LISTED = 3
NOT_TRANSLATED = "the PLY function for this is not translated"
REPORTS_ERROR = "the lexer reports an error here"


def translate(function: Any, terminal: str, declared: Sequence[str]) -> Effect:
    """`declared` are the tokens and literals whose names the rule's pattern can match."""
    with suppress(NoSourceError):
        return Translator(FunctionSource(function), terminal, declared).translate()
    return Effect(untranslated="its source cannot be read")


class Translator:
    def __init__(self, source: FunctionSource, terminal: str, declared: Sequence[str]) -> None:
        self.walker = Walker(source)
        self.terminal = terminal
        self.declared = declared
        self.all_paths: list[Path] = []

    def translate(self) -> Effect:
        others = self.follow(OtherText())
        for path in others:
            # After `t.type = t.value`, PLY takes only a text that is a token's name.
            if isinstance(text := path.known.get(self.walker.type), OtherText):
                self.walker.evaluator.add_words(text, self.declared)
        default = self.type_of(others) or self.terminal
        keywords = self.keywords(default)
        ends = {path.end for path in self.all_paths}
        moves = {path.moves for path in self.all_paths}
        if len(moves) > 1 or {"keeps", "drops"} <= ends:
            self.list_choice()
            return Effect(discards=True, failure=NOT_TRANSLATED, untranslated=self.listing())
        steps = list(next(iter(moves), ()))
        if not ends or (ends == {"drops"} and self.calls_error_function()):
            return Effect(
                discards=True,
                failure=REPORTS_ERROR,
                moves=steps,
                untranslated=self.listing(),
            )
        if ends == {"drops"}:
            return Effect(discards=True, moves=steps, untranslated=self.listing())
        return Effect(
            terminal=None if default == self.terminal else default,
            keywords=keywords,
            moves=steps,
            untranslated=self.listing(),
        )

    def calls_error_function(self) -> bool:
        """Whether every run of the function makes a call such as `self._error(message, t)`."""
        return any(
            isinstance(each, ast.Expr)
            and isinstance(each.value, ast.Call)
            and re.search(r"(?i)error|fatal|\bexit$", ast.unparse(each.value.func))
            for each in self.walker.source.statements
        )

    def follow(self, text: object) -> list[Path]:
        paths = self.walker.paths_for(text, self.terminal)
        for path in paths:
            if path.end == "misses a key":
                self.walker.untranslated.add(path.known["missed at"])
        # A path that ends the program says nothing about the tokens.
        paths = [path for path in paths if path.end not in ("raises", "misses a key")]
        self.all_paths += paths
        return paths

    def type_of(self, paths: list[Path]) -> str | None:
        """The terminal on which all the paths that return the token agree."""
        types = [path.known.get(self.walker.type) for path in paths if path.end != "drops"]
        is_one = types and all(each == types[0] for each in types)
        return types[0] if is_one and isinstance(types[0], str) and types[0] else None

    def keywords(self, default: str) -> list[Keyword]:
        # An exact word comes first, since it may be one spelling of a word that ignores case.
        words = sorted(self.walker.evaluator.words, key=lambda word: word.ignores_case)
        exact = {word.text for word in words if not word.ignores_case}
        caseless = {word.text.lower() for word in words if word.ignores_case}
        keywords = []
        for word in words:
            types = {self.type_of(self.follow(text)) for text in spellings(word, exact)}
            if len(types) > 1:
                self.list_choice()
            elif terminal := next(iter(types), None):
                is_exception = not word.ignores_case and word.text.lower() in caseless
                if terminal != default or is_exception:
                    keywords.append(Keyword(word.text, terminal, word.ignores_case))
        return keywords

    def list_choice(self) -> None:
        """Lists the first statement that makes the function treat two texts differently."""
        statements = self.walker.source.statements
        choices = [each for each in statements if isinstance(each, (ast.If, ast.Try, ast.Assign))]
        if not self.walker.untranslated:
            self.walker.untranslated.add((choices or statements)[0])

    def listing(self) -> str | None:
        statements = sorted(self.walker.untranslated, key=lambda s: (s.lineno, s.col_offset))
        lines = [ast.unparse(statement).splitlines()[0] for statement in statements]
        return "; ".join(lines[:MOST_LISTED] + ["..."] * (len(lines) > MOST_LISTED)) or None


def spellings(word: Word, exact: set[str]) -> list[str]:
    if not word.ignores_case:
        return [word.text]
    title = word.text.capitalize()
    return sorted({title.lower(), title.upper(), title, title.swapcase()} - exact)
