"""A token function's statements, and the values of the names in them."""

from __future__ import annotations

import ast
import inspect
import linecache
from contextlib import suppress
from functools import cache
from typing import Any

CHANGING_METHODS = ("add", "append", "clear", "extend", "pop", "remove", "setdefault", "update")


class NoSourceError(Exception):
    """The function was not read from a file."""


@cache
def nodes_in(file: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse("".join(linecache.getlines(file)))))
    except (SyntaxError, ValueError):
        return []


@cache
def functions_in(file: str) -> dict[tuple[int, str], ast.FunctionDef]:
    """The file's functions by first line, which is that of the first decorator, and name."""
    return {
        (min(part.lineno for part in [node, *node.decorator_list]), node.name): node
        for node in nodes_in(file)
        if isinstance(node, ast.FunctionDef)
    }


@cache
def changed_by_rules(file: str) -> set[str]:
    """The globals and attributes that the file's `t_` and `p_` functions change."""
    changed: list[ast.AST] = []
    names: set[str] = set()
    for (_, name), function in functions_in(file).items():
        for part in ast.walk(function) if name.startswith(("t_", "p_")) else ():
            if isinstance(part, (ast.Global, ast.Nonlocal)):
                names.update(part.names)
            elif isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                changed.append(part)
            elif isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store):
                changed.append(part.value)
            elif call := method_call(part, *CHANGING_METHODS):
                changed.append(call[0])
    return names | {ast.unparse(part) for part in changed}


class FunctionSource:
    def __init__(self, function: Any) -> None:
        code = function.__code__
        definition = functions_in(code.co_filename).get((code.co_firstlineno, code.co_name))
        parameters = code.co_varnames[: code.co_argcount]
        if not definition or not parameters:
            raise NoSourceError
        self.file: str = code.co_filename
        self.statements = definition.body
        self.token: str = parameters[-1]
        self.variables: tuple[str, ...] = code.co_varnames[code.co_argcount :]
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

    def changes_while_parsing(self, node: ast.expr) -> bool:
        return ast.unparse(node) in changed_by_rules(self.file)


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
