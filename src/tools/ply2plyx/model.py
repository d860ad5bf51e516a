"""A PLY program's rules, as the readers fill them in and the printer takes them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

# What PLY searches for rules: a module's globals, a function's locals or an object's attributes.
Namespace = dict[str, Any]


class ConversionError(Exception):
    """The one line that tells the user why there is no output."""


class NoRulesError(ConversionError):
    def __init__(self, targets: list[str], obstacle: str | None) -> None:
        advice = obstacle or "if a class or a function holds them, name it as MODULE:CLASS"
        super().__init__(f"no t_ or p_ rules in {', '.join(targets)}; {advice}")


@dataclass
class Keyword:
    text: str
    terminal: str
    ignores_case: bool


@dataclass
class Effect:
    """What a token function does, as far as the actions of a `.plyx` file can say it."""

    discards: bool = False
    failure: str | None = None  # the message of `-> fail`, which then takes the place of `discard`
    terminal: str | None = None  # where it differs from the rule's own
    keywords: list[Keyword] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # such as `push(string)`
    untranslated: str | None = None  # the first statements that a `.plyx` file cannot say


@dataclass
class TokenRule:
    name: str  # as in Python
    prefix: str  # `t_` and the states
    terminal: str
    pattern: str
    effect: Effect | None = None  # a string rule has none
    place: str = ""

    @property
    def discards(self) -> bool:
        return self.effect.discards if self.effect else "ignore_" in self.name

    @property
    def terminals(self) -> list[str]:
        """The terminals that this rule can give to the parser."""
        if self.discards:
            return []
        effect = self.effect or Effect()
        return [effect.terminal or self.terminal, *(each.terminal for each in effect.keywords)]


@dataclass
class Lexer:
    tokens: list[str] = field(default_factory=list)
    literals: str = ""
    flags: int = 0
    states: dict[str, str] = field(default_factory=dict)  # without INITIAL
    ignored: dict[str, str] = field(default_factory=dict)  # by state
    rules: list[TokenRule] = field(default_factory=list)  # in the order that PLY tries them
    handlers: dict[str, str] = field(default_factory=dict)  # the place of each t_error and t_eof
    eof_handlers: dict[str, str] = field(default_factory=dict)  # the name of each state's t_eof


@dataclass
class Production:
    lhs: str
    symbols: list[str]  # a literal is its one character, as in PLY
    precedence: str | None = None


@dataclass
class Grammar:
    tokens: list[str] = field(default_factory=list)
    literals: list[str] = field(default_factory=list)  # those that the productions quote
    precedence: list[tuple[str, list[str]]] = field(default_factory=list)
    start: str | None = None
    productions: list[Production] = field(default_factory=list)


def place_of(function: Any) -> str:
    return f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"
