"""Reads a grammar from a namespace, with the productions in the order that PLY numbers them."""

from __future__ import annotations

import ast
import inspect
import re
from typing import Any

from .model import ConversionError, Grammar, Namespace, Production, place_of
from .token_rules import strings

NAME = re.compile(r"[\w-]+", re.ASCII)


def read_grammar(namespace: Namespace) -> Grammar:
    grammar = Grammar(tokens=strings(namespace, "tokens"), start=namespace.get("start"))
    if not isinstance(grammar.start, (str, type(None))):
        raise ConversionError("'start' must be a string")
    grammar.precedence = read_precedence(namespace.get("precedence") or ())
    functions = [
        (value.__code__.co_firstlineno, str(inspect.getmodule(value)), name)
        for name, value in namespace.items()
        if name.startswith("p_") and name != "p_error" and hasattr(value, "__code__")
    ]
    for _, _, name in sorted(functions):
        try:
            read_docstring(namespace[name].__doc__ or "", grammar)
        except ConversionError as error:
            raise ConversionError(f"{place_of(namespace[name])}: {name}: {error}") from error
    return grammar


def read_precedence(levels: Any) -> list[tuple[str, list[str]]]:
    def is_level(level: Any) -> bool:
        return (
            isinstance(level, (list, tuple))
            and len(level) > 1
            and level[0] in ("left", "right", "nonassoc")
            and all(isinstance(symbol, str) for symbol in level)
        )

    if not isinstance(levels, (list, tuple)) or not all(map(is_level, levels)):
        raise ConversionError("'precedence' must hold tuples such as ('left', 'PLUS', 'MINUS')")
    return [(level[0], list(level[1:])) for level in levels]


def read_docstring(docstring: str, grammar: Grammar) -> None:
    lhs = None
    for words in filter(None, map(str.split, docstring.splitlines())):
        if words[0] == "|" and lhs:
            rhs = words[1:]
        elif words[1:2] in ([":"], ["::="]) and NAME.fullmatch(words[0]):
            lhs, rhs = words[0], words[2:]
        else:
            raise ConversionError(f"expected 'name : symbols', not {' '.join(words)!r}")
        production = Production(lhs, [])
        if rhs[-2:-1] == ["%prec"]:
            production.precedence, rhs = read_symbol(rhs[-1], grammar), rhs[:-2]
        production.symbols = [read_symbol(word, grammar) for word in rhs]
        grammar.productions.append(production)


def read_symbol(word: str, grammar: Grammar) -> str:
    if NAME.fullmatch(word):
        return word
    try:
        literal = ast.literal_eval(word)
    except (SyntaxError, ValueError, TypeError):
        literal = None
    if not isinstance(literal, str) or len(literal) != 1:
        raise ConversionError(f"{word} is neither a name nor one quoted character")
    if literal not in grammar.literals:
        grammar.literals.append(literal)
    return literal
