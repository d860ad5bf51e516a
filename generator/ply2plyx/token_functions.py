"""Translates the body of a token function into the actions that do the same."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from .function_source import CASE_METHODS, FunctionSource, NoTwinError, method_call
from .model import Effect

MOVES = {"begin": "begin", "push_state": "push", "pop_state": "pop"}


def translate(function: Any, terminal: str) -> Effect:
    try:
        return Translator(FunctionSource(function), terminal).translate()
    except NoTwinError:
        return Effect(untranslated="its source cannot be read")


class Translator:
    def __init__(self, source: FunctionSource, terminal: str) -> None:
        self.source = source
        self.terminal = terminal
        self.effect = Effect()

    def translate(self) -> Effect:
        for statement in self.source.statements:
            before = replace(self.effect, moves=[], keywords=dict(self.effect.keywords))
            try:
                if isinstance(statement, ast.Return):
                    return self.finish(statement.value)
                self.read(statement)
            except NoTwinError:
                # A table of words is kept: a callback that is written for the rest needs it too.
                kept = before if before.keywords else Effect()
                return replace(kept, untranslated=ast.unparse(statement).splitlines()[0])
        return self.finish(None)

    def finish(self, result: ast.expr | None) -> Effect:
        returned = ast.unparse(result) if result else "None"
        if returned == "None":
            return Effect(discards=True, moves=self.effect.moves)
        if returned != self.source.token:
            raise NoTwinError
        return self.effect

    def read(self, statement: ast.stmt) -> None:
        if does_nothing(statement) or self.counts_lines(statement):
            return
        if isinstance(statement, ast.Expr):
            self.read_move(statement.value)
        elif isinstance(statement, ast.If):
            self.read_word_test(statement)
        else:
            self.read_type(self.assigned_type([statement]))

    def counts_lines(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, ast.AugAssign) or not isinstance(statement.op, ast.Add):
            return False
        counters = [f"{owner}.lineno" for owner in (self.source.token, *self.source.lexers)]
        text = f"{self.source.token}.value"
        amounts = ("1", f"len({text})", f"{text}.count('\\n')")
        return ast.unparse(statement.target) in counters and ast.unparse(statement.value) in amounts

    def read_move(self, expression: ast.expr) -> None:
        call = method_call(expression, *MOVES)
        if not call or ast.unparse(call[0]) not in self.source.lexers:
            raise NoTwinError
        states = "".join(f"({self.source.text(argument)})" for argument in call[2])
        self.effect.moves.append(MOVES[call[1]] + states)

    def assigned_type(self, body: list[ast.stmt]) -> ast.expr:
        """The right side of a body that is only `t.type = ...`."""
        statement = body[0]
        if len(body) > 1 or not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
            raise NoTwinError
        if not self.source.is_token(statement.targets[0], "type"):
            raise NoTwinError
        return statement.value

    def read_type(self, value: ast.expr) -> None:
        """Reads `'NAME'` or `table.get(t.value, 'NAME')`."""
        if self.effect.keywords:
            raise NoTwinError
        lookup = method_call(value, "get")
        if lookup and len(lookup[2]) == 2:
            table, (key, value) = self.source.value(lookup[0]), lookup[2]
            if not isinstance(table, Mapping):
                raise NoTwinError
            self.add_keywords({word: table[word] for word in self.reachable(table, key)}, key)
        if not self.source.is_token(value, "type"):
            self.set_default(value)

    def set_default(self, value: ast.expr) -> None:
        terminal = self.source.text(value)
        self.effect.terminal = None if terminal == self.terminal else terminal

    def read_word_test(self, statement: ast.If) -> None:
        """Reads `if t.value in words: t.type = ...`, or the same with `==`, `elif` and `else`."""
        if self.effect.keywords:
            raise NoTwinError
        rest: list[ast.stmt] = [statement]
        while len(rest) == 1 and isinstance(rest[0], ast.If):
            key, words = self.tested_words(rest[0].test)
            value = self.assigned_type(rest[0].body)
            if self.ignores_case(key) and not self.is_blind_to_case(value, words):
                raise NoTwinError
            self.add_keywords({word: self.source.text(value, word) for word in words}, key)
            rest = rest[0].orelse
        if rest:
            self.set_default(self.assigned_type(rest))

    def tested_words(self, test: ast.expr) -> tuple[ast.expr, list[str]]:
        if not isinstance(test, ast.Compare) or len(test.ops) != 1:
            raise NoTwinError
        words = self.source.value(test.comparators[0])
        if isinstance(test.ops[0], ast.Eq):
            words = [words]
        elif not isinstance(test.ops[0], ast.In):
            raise NoTwinError
        return test.left, self.reachable(words, test.left)

    def is_blind_to_case(self, value: ast.expr, words: list[str]) -> bool:
        text = self.source.text
        return all(text(value, word.lower()) == text(value, word.upper()) for word in words)

    def ignores_case(self, key: ast.expr) -> bool:
        """Tells `t.value.lower()` from `t.value`, and refuses any other key."""
        call = method_call(key, *CASE_METHODS)
        if not self.source.is_token(call[0] if call else key, "value"):
            raise NoTwinError
        return call is not None

    def reachable(self, words: object, key: ast.expr) -> list[str]:
        """The words that the key can equal: `t.value.lower()` never finds 'If'."""
        if isinstance(words, str) or not isinstance(words, Collection):
            raise NoTwinError
        if not all(isinstance(word, str) for word in words):
            raise NoTwinError
        ordered = sorted(words) if isinstance(words, (set, frozenset)) else words
        return [word for word in ordered if word and self.source.value(key, word) == word]

    def add_keywords(self, keywords: dict[str, Any], key: ast.expr) -> None:
        ignores_case = self.ignores_case(key)
        if self.effect.keywords and ignores_case != self.effect.ignores_case:
            raise NoTwinError
        self.effect.ignores_case = ignores_case
        for word, terminal in keywords.items():
            if not isinstance(terminal, str) or not re.fullmatch(r"\w+", terminal):
                raise NoTwinError
            self.effect.keywords.setdefault(word, terminal)


def does_nothing(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Pass)
