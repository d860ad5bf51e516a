"""The values of the expressions in a token function, as far as they are certain."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from .function_source import FunctionSource, method_call

CASE_METHODS = ("lower", "upper", "casefold")


class NoTwinError(Exception):
    """The value depends on more than the token's text."""


class MissingKeyError(Exception):
    """The expression raises a KeyError."""


@dataclass(frozen=True)
class OtherText:
    """A token's text that is none of the words which the function looks for."""

    case_method: str | None = None  # "lower" or "upper", if the text has been through one


@dataclass(frozen=True, order=True)
class Word:
    text: str
    ignores_case: bool = False


class Evaluator:
    """Evaluates with no side effect, and collects the words that the text is compared with."""

    def __init__(self, source: FunctionSource) -> None:
        self.source = source
        self.words: dict[Word, None] = {}  # in the order that they are met

    def value(self, node: ast.expr, known: Mapping[str, Any]) -> Any:
        """`known` has the local variables and the token's attributes, as they are written."""
        if (written := ast.unparse(node)) in known:
            return known[written]
        try:
            return self.compute(node, known)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise NoTwinError from error

    def compute(self, node: ast.expr, known: Mapping[str, Any]) -> Any:
        if self.source.changes_while_parsing(node):
            raise NoTwinError
        if isinstance(node, ast.Name):
            return self.source.names[node.id]
        if isinstance(node, ast.Attribute):
            return getattr(self.value(node.value, known), node.attr)
        if isinstance(node, ast.Subscript):
            table, key = self.value(node.value, known), self.value(node.slice, known)
            if isinstance(table, Mapping) and not self.is_among(key, table):
                raise MissingKeyError
            return table[key]
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return self.value(node.left, known) + self.value(node.right, known)
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            return tuple(self.value(element, known) for element in node.elts)
        if isinstance(node, ast.IfExp):
            return self.value(node.body if self.holds(node.test, known) else node.orelse, known)
        if isinstance(node, ast.BoolOp):
            for operand in node.values[:-1]:
                if self.holds(operand, known) == isinstance(node.op, ast.Or):
                    return self.value(operand, known)
            return self.value(node.values[-1], known)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return not self.holds(node.operand, known)
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            return self.compare(node, known)
        if method := method_call(node, *CASE_METHODS, "get", "keys", "values"):
            owner, name, arguments = method
            values = [self.value(argument, known) for argument in arguments]
            return self.call(self.value(owner, known), name, values)
        return ast.literal_eval(node)

    def holds(self, test: ast.expr, known: Mapping[str, Any]) -> bool:
        """A test that does not look at the token is a setting, which a program may change."""
        if not any(ast.unparse(part) in known for part in ast.walk(test)):
            raise NoTwinError
        return bool(self.value(test, known))

    def compare(self, node: ast.Compare, known: Mapping[str, Any]) -> bool:
        left, right = self.value(node.left, known), self.value(node.comparators[0], known)
        operator = node.ops[0]
        if isinstance(operator, (ast.In, ast.NotIn)):
            return self.is_among(left, right) == isinstance(operator, ast.In)
        if isinstance(operator, (ast.Is, ast.IsNot)) and right is None:
            return (left is None) == isinstance(operator, ast.Is)
        if not isinstance(operator, (ast.Eq, ast.NotEq)):
            raise NoTwinError
        if isinstance(right, OtherText):
            left, right = right, left
        return self.is_among(left, [right]) == isinstance(operator, ast.Eq)

    def call(self, owner: Any, name: str, arguments: list[Any]) -> Any:
        if isinstance(owner, OtherText) and name in CASE_METHODS:
            return OtherText(name)
        if not isinstance(owner, (str, Mapping)):
            raise NoTwinError
        if name == "get" and not self.is_among(arguments[0], owner):
            return arguments[1] if len(arguments) > 1 else None
        return getattr(owner, name)(*arguments)

    def is_among(self, key: Any, words: Any) -> bool:
        # An empty table is one that the program fills as it runs.
        if isinstance(words, str) or not isinstance(words, Collection) or not words:
            raise NoTwinError
        if not isinstance(key, OtherText):
            return key in words
        if not all(isinstance(word, str) for word in words):
            raise NoTwinError
        self.add_words(key, sorted(words) if isinstance(words, (set, frozenset)) else words)
        return False

    def add_words(self, key: OtherText, words: Collection[str]) -> None:
        """Keeps the words that the key can equal: `t.value.lower()` never finds 'If'."""
        for word in filter(None, words):
            if not key.case_method or getattr(word, key.case_method)() == word:
                self.words[Word(word, bool(key.case_method))] = None
