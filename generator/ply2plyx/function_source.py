"""A token function's statements, and the values of the names in them."""

from __future__ import annotations

import ast
import inspect
import linecache
from contextlib import suppress
from functools import cache
from typing import Any

CASE_METHODS = ("lower", "upper", "casefold")


class NoTwinError(Exception):
    """The code does something that no action of a `.plyx` file does."""


@cache
def functions_in(file: str) -> dict[tuple[int, str], ast.FunctionDef]:
    """The file's functions by first line, which is that of the first decorator, and name."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return {}
    return {
        (min(part.lineno for part in [node, *node.decorator_list]), node.name): node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    }


class FunctionSource:
    def __init__(self, function: Any) -> None:
        code = function.__code__
        definition = functions_in(code.co_filename).get((code.co_firstlineno, code.co_name))
        parameters = code.co_varnames[: code.co_argcount]
        if not definition or not parameters:
            raise NoTwinError
        self.statements = definition.body
        self.token: str = parameters[-1]
        self.lexers = [f"{parameter}.lexer" for parameter in parameters]

        self.names = {
            name: value
            for name, value in function.__globals__.items()
            if name not in (*code.co_varnames, *code.co_freevars)
        }
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # the enclosing function has not set it yet
                self.names[name] = cell.cell_contents
        if len(parameters) == 2:
            self.names[parameters[0]] = getattr(function, "__self__", None) or class_of(function)

    def is_token(self, node: ast.AST, attribute: str) -> bool:
        return ast.unparse(node) == f"{self.token}.{attribute}"

    def value(self, node: ast.expr, word: str | None = None) -> Any:
        """Evaluates an expression with no side effect, where the token's text is `word`."""
        try:
            if word is not None and self.is_token(node, "value"):
                return word
            if isinstance(node, ast.Name):
                return self.names[node.id]
            if isinstance(node, ast.Attribute):
                return getattr(self.value(node.value, word), node.attr)
            if isinstance(node, ast.Subscript):
                return self.value(node.value, word)[self.value(node.slice, word)]
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
                return self.value(node.left, word) + self.value(node.right, word)
            if method := method_call(node, *CASE_METHODS, "get", "keys"):
                owner, name, arguments = method
                values = [self.value(argument, word) for argument in arguments]
                return getattr(self.value(owner, word), name)(*values)
            return ast.literal_eval(node)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise NoTwinError from error

    def text(self, node: ast.expr, word: str | None = None) -> str:
        value = self.value(node, word)
        if not isinstance(value, str) or not value:
            raise NoTwinError
        return value


def class_of(function: Any) -> object:
    """The class that defines a method, for one that is read with no instance."""
    owner = inspect.getmodule(function)
    for name in function.__qualname__.split(".")[:-1]:
        owner = getattr(owner, name, None)
    return owner


def method_call(node: ast.AST, *names: str) -> tuple[ast.expr, str, list[ast.expr]] | None:
    """Takes `owner.name(arguments)` apart."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return None
    if node.keywords or node.func.attr not in names:
        return None
    return node.func.value, node.func.attr, node.args
