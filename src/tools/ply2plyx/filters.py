"""Finds the code that stands between a PLY lexer and its parser."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from .function_source import method_call, nodes_in


def token_filters(files: set[str]) -> Iterator[tuple[str, str]]:
    """Gives each filter's place and name. It searches these files and the modules beside them."""
    folders = {Path(file).resolve().parent for file in files}
    for module in list(sys.modules.values()):
        contents = getattr(module, "__dict__", {})
        file = contents.get("__file__")
        is_ply = "LexerReflect" in contents or "ParserReflect" in contents
        if isinstance(file, str) and not is_ply and Path(file).resolve().parent in folders:
            for node in nodes_in(file):
                yield from ((f"{file}:{line}", name) for line, name in filters_at(node))


def filters_at(node: ast.AST) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.ClassDef):
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and is_filtering_method(method):
                yield method.lineno, f"{node.name}.token"
    elif isinstance(node, ast.keyword) and node.arg == "tokenfunc":
        yield node.value.lineno, f"tokenfunc={ast.unparse(node.value)}"
    elif isinstance(node, ast.Assign):
        target = ast.unparse(node.targets[0])
        if target.lower().endswith(("lexer.token", "lex.token")):
            yield node.lineno, target


def is_filtering_method(method: ast.FunctionDef) -> bool:
    last = method.body[-1]
    only_passes_on = (
        len(method.body) == (2 if ast.get_docstring(method) else 1)
        and isinstance(last, ast.Return)
        and last.value is not None
        and method_call(last.value, "token") is not None
    )
    return method.name == "token" and len(method.args.args) == 1 and not only_passes_on
