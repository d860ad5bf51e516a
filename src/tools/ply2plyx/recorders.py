"""Stand-ins for `lex.lex` and `yacc.yacc` that keep the rules they are called with."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

from .model import ConversionError, Namespace


class Finished(BaseException):
    """Leaves the user's code, past any `except Exception`, once nothing more is needed of it."""


@dataclass
class Recording:
    lexer: Namespace | None = None
    flags: int = re.VERBOSE
    parser: Namespace | None = None
    notes: list[str] = field(default_factory=list)
    modules: set[str] = field(default_factory=set)  # the files of the modules that the user names
    obstacle: str | None = None  # why there may be no rules

    def files(self) -> set[str]:
        """The files that hold the rules."""
        rules = [*(self.lexer or {}).values(), *(self.parser or {}).values()]
        return self.modules | {r.__code__.co_filename for r in rules if hasattr(r, "__code__")}


class LazyParser:
    """Builds PLY's own parser if the program goes on to use it, since that can take seconds."""

    def __init__(self, yacc: Callable[..., object], rules: Namespace) -> None:
        owner = SimpleNamespace(**rules, __file__="", __package__="")
        options: Namespace = {"debug": False, "errorlog": MagicMock()}
        if "write_tables" in inspect.signature(yacc).parameters:
            options |= {"write_tables": False, "tabmodule": "no_such_table"}
        self.build_once = cache(lambda: yacc(module=owner, **options))

    def __getattr__(self, name: str) -> Any:
        parser = self.build_once()
        # The actions find what the program has set here as attributes of `p.parser`.
        vars(parser).update(vars(self))
        return getattr(parser, name)


def attributes(owner: object) -> Namespace:
    return {name: getattr(owner, name) for name in dir(owner) if is_read_by_ply(name)}


def is_read_by_ply(name: str) -> bool:
    settings = ("tokens", "literals", "states", "precedence", "start")
    return name.startswith(("t_", "p_")) or name in settings


def rules_given(arguments: Namespace, caller: FrameType) -> Namespace:
    owner = arguments.get("object") or arguments.get("module")
    if owner:
        return attributes(owner)
    visible = {**caller.f_globals, **caller.f_locals}
    return {name: value for name, value in visible.items() if is_read_by_ply(name)}


class Recorders(MetaPathFinder):
    """Patches each copy of PLY as it is imported, so that a vendored one is found too."""

    def __init__(self) -> None:
        self.recording = Recording()
        self.may_finish: Callable[[], bool] = lambda: True
        sys.meta_path.insert(0, self)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname.rpartition(".")[2] not in ("lex", "yacc"):
            return None
        spec = PathFinder.find_spec(fullname, path, target)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                self.patch(vars(module))

            vars(spec.loader)["exec_module"] = execute_and_patch
        return spec

    def patch(self, module: Namespace) -> None:
        if "LexerReflect" in module:
            module["lex"] = self.lexer_recorder(module["lex"])
        if "ParserReflect" in module:
            module["yacc"] = self.parser_recorder(module)

    def lexer_recorder(self, lex: Callable[..., object]) -> Callable[..., object]:
        signature = inspect.signature(lex)

        def record(*args: Any, **kwargs: Any) -> object:
            arguments = signature.bind(*args, **kwargs).arguments
            rules = rules_given(arguments, sys._getframe(1))
            flags = arguments.get("reflags", re.VERBOSE)
            if signature.parameters["reflags"].default == 0:  # before 3.10, always verbose
                flags |= re.VERBOSE
            lexer = build_lexer(lex, rules, flags, bool(arguments.get("optimize")))
            self.note_replaced("lexer", self.recording.lexer, rules)
            self.recording.lexer, self.recording.flags = rules, flags
            self.finish_if_complete()
            return lexer

        return record

    def parser_recorder(self, module: Namespace) -> Callable[..., object]:
        yacc = module["yacc"]
        signature = inspect.signature(yacc)

        def record(*args: Any, **kwargs: Any) -> object:
            arguments = signature.bind(*args, **kwargs).arguments
            rules = rules_given(arguments, sys._getframe(1))
            if arguments.get("start") is not None:
                rules["start"] = arguments["start"]
            if arguments.get("method", "LALR") != "LALR":
                self.recording.notes.append("plyx builds LALR tables where PLY built SLR ones")
            self.note_replaced("parser", self.recording.parser, rules)
            self.recording.parser = rules
            self.finish_if_complete()
            parser = LazyParser(yacc, rules)
            module["parse"] = lambda *given, **named: parser.parse(*given, **named)
            return parser

        return record

    def note_replaced(self, kind: str, old: Namespace | None, new: Namespace) -> None:
        if old is not None and old.keys() != new.keys():
            self.recording.notes.append(f"more than one {kind} is built; this is the last one")

    def finish_if_complete(self) -> None:
        if self.recording.lexer and self.recording.parser and self.may_finish():
            raise Finished


def build_lexer(lex: Callable[..., object], rules: Namespace, flags: int, optimize: bool) -> object:
    """Builds the real lexer, which the module may go on to use, with no table file."""
    log = MagicMock()
    unchecked = {"optimize": True, "lextab": ""} if optimize else {}
    try:
        owner = SimpleNamespace(**rules, __file__="")
        return lex(module=owner, reflags=flags, errorlog=log, **unchecked)
    except SyntaxError as error:
        message, *values = log.error.call_args_list[0].args if log.error.called else [str(error)]
        raise ConversionError(f"PLY refuses the lexer: {message % tuple(values)}") from error
