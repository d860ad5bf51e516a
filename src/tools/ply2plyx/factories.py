"""Finds the functions and methods that call `lex.lex` or `yacc.yacc`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import ModuleType


def factories_of(owner: object, kinds: list[str]) -> list[Callable[..., object]]:
    """Lists the functions of a module, class or object that name one of `kinds`: lex or yacc."""
    found = []
    for name in dir(owner):
        member = inspect.getattr_static(owner, name, None)
        function = member.__func__ if isinstance(member, (classmethod, staticmethod)) else member
        if not inspect.isfunction(function) or name.startswith(("t_", "p_")):
            continue
        is_own = not isinstance(owner, ModuleType) or function.__module__ == owner.__name__
        is_done = name == "__init__" and not inspect.isclass(owner)
        if is_own and not is_done and set(kinds) & set(function.__code__.co_names):
            found.append(getattr(owner, name))
    # A parser's factory may need the lexer.
    return sorted(found, key=lambda factory: "yacc" in factory.__code__.co_names)


def needs_arguments(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        return True
    return False
