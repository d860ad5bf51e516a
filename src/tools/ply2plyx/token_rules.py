"""Reads a lexer's rules from a namespace, with the names and in the order that PLY gives them."""

from __future__ import annotations

import re
from typing import Any

from .model import ConversionError, Lexer, Namespace, TokenRule, place_of
from .token_functions import translate


def read_lexer(namespace: Namespace, flags: int) -> Lexer:
    lexer = Lexer(tokens=strings(namespace, "tokens"), flags=flags, states=read_states(namespace))
    lexer.literals = "".join(strings(namespace, "literals"))
    functions: list[tuple[int, TokenRule]] = []
    plain: list[TokenRule] = []
    for name, value in namespace.items():
        if not name.startswith("t_"):
            continue
        states, terminal = split_name(name, ["INITIAL", *lexer.states])
        prefix = name[: len(name) - len(terminal)]
        if isinstance(value, str) and terminal == "ignore":
            lexer.ignored.update(dict.fromkeys(states, value))
        elif isinstance(value, str):
            plain.append(TokenRule(name, prefix, terminal, value))
        elif not hasattr(value, "__code__"):
            raise ConversionError(f"{name} is neither a string nor a function")
        elif terminal in ("error", "eof"):
            lexer.handlers[name] = place_of(value)
            if terminal == "eof":
                lexer.eof_handlers.update(dict.fromkeys(states, name))
        else:
            pattern = pattern_of(name, value)
            effect = translate(value, terminal, matched_names(pattern, lexer))
            rule = TokenRule(name, prefix, terminal, pattern, effect, place_of(value))
            functions.append((value.__code__.co_firstlineno, rule))
    lexer.rules = [rule for _, rule in sorted(functions, key=lambda entry: entry[0])]
    lexer.rules += sorted(plain, key=lambda rule: -len(rule.pattern))
    return lexer


def strings(namespace: Namespace, name: str) -> list[str]:
    values = namespace.get(name) or ()
    if not hasattr(values, "__iter__") or not all(isinstance(each, str) for each in values):
        raise ConversionError(f"'{name}' must be a list of strings")
    return sorted(values) if isinstance(values, (set, frozenset)) else list(values)


def read_states(namespace: Namespace) -> dict[str, str]:
    problem = "'states' must hold pairs of a name and 'inclusive' or 'exclusive'"
    try:
        states = dict(namespace.get("states") or ())
    except (TypeError, ValueError) as error:
        raise ConversionError(problem) from error
    if any(kind not in ("inclusive", "exclusive") for kind in states.values()):
        raise ConversionError(problem)
    return states


def split_name(name: str, known_states: list[str]) -> tuple[list[str], str]:
    """Splits `t_a_b_X` into its states and the rest, which is never empty."""
    parts = name.split("_")[1:]
    states = []
    while len(parts) > 1 and parts[0] in (*known_states, "ANY"):
        states.append(parts.pop(0))
    return known_states if "ANY" in states else states or ["INITIAL"], "_".join(parts)


def matched_names(pattern: str, lexer: Lexer) -> list[str]:
    """The tokens and literals whose own names the pattern matches, or those in lower case."""
    try:
        compiled = re.compile(pattern, lexer.flags)
    except re.error:
        return []
    names = [*lexer.tokens, *lexer.literals]
    return [name for name in names if compiled.fullmatch(name) or compiled.fullmatch(name.lower())]


def pattern_of(name: str, function: Any) -> str:
    pattern = getattr(function, "regex", function.__doc__)
    if not pattern or not isinstance(pattern, str):
        raise ConversionError(f"{place_of(function)}: {name} has no pattern")
    return pattern
