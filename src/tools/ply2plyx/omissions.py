"""Lists what the `.plyx` file does not say of the Python program."""

from __future__ import annotations

from collections.abc import Iterator

from .filters import token_filters
from .model import Grammar, Lexer
from .spelling import Spelling


def omissions(lexer: Lexer, grammar: Grammar, spell: Spelling, files: set[str]) -> Iterator[str]:
    for rule in lexer.rules:
        if rule.effect and rule.effect.untranslated:
            yield f"{rule.place}: {rule.name} is not translated: {rule.effect.untranslated}"
    for name, place in lexer.handlers.items():
        instead = (
            "" if name.endswith("_eof") else ": plyx reports an illegal character and skips it"
        )
        yield f"{place}: {name} is not translated{instead}"
    for place, name in token_filters(files):
        yield (
            f"{place}: {name} is not translated: the parser gets the tokens as the rules make "
            "them; for a filter, see `parse_tokens`, and for indentation, `%indent`"
        )
    for old, new in spell.renamed.items():
        yield f"{old} is renamed {new}"
    if lexer.rules and grammar.productions:
        if unknown := [name for name in lexer.tokens if name not in grammar.tokens]:
            yield (
                f"the parser does not know {', '.join(unknown)}; "
                "if Python code filters them out, give their rules '-> discard'"
            )
    elif grammar.productions:
        yield "found no token rules; name the lexer's module too, if PLY makes the tokens"
