"""Follows every way through a token function, for one text."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field, replace
from typing import Any

from .expressions import Evaluator, MissingKeyError, NoTwinError
from .function_source import FunctionSource, method_call

MOVES = {"begin": "begin", "push_state": "push", "pop_state": "pop"}
MAX_PATHS = 64


@dataclass(frozen=True)
class Path:
    known: dict[str, Any] = field(default_factory=dict)  # as the evaluator takes it
    moves: tuple[str, ...] = ()
    end: str | None = None  # "keeps", "drops", "unknown", "raises" or "misses a key"

    def knowing(self, name: str, value: Any) -> Path:
        return replace(self, known={**self.known, name: value})

    def forgetting(self, names: set[str]) -> Path:
        return replace(self, known={k: v for k, v in self.known.items() if k not in names})


class Walker:
    def __init__(self, source: FunctionSource) -> None:
        self.source = source
        self.evaluator = Evaluator(source)
        self.untranslated: set[ast.stmt] = set()
        self.type, self.value = f"{source.token}.type", f"{source.token}.value"

    def paths_for(self, text: object, terminal: str) -> list[Path]:
        start = Path({self.type: terminal, self.value: text})
        paths = self.run(self.source.statements, [start])
        return [path if path.end else replace(path, end="drops") for path in paths]

    def run(self, statements: list[ast.stmt], paths: list[Path]) -> list[Path]:
        for statement in statements:
            later: list[Path] = []
            for path in paths:
                ways = [path] if path.end else self.step(statement, path)
                later += [way for way in ways if way not in later]
            paths = later if len(later) <= MAX_PATHS else [Path(end="unknown")]
        return paths

    def step(self, statement: ast.stmt, path: Path) -> list[Path]:
        try:
            return self.translate(statement, path)
        except MissingKeyError:
            return [replace(path.knowing("missed at", statement), end="misses a key")]
        except NoTwinError:
            self.untranslated.add(statement)
            return self.skip(statement, path)

    def translate(self, statement: ast.stmt, path: Path) -> list[Path]:
        if does_nothing(statement) or self.counts_lines(statement):
            return [path]
        if isinstance(statement, ast.Return):
            returned = ast.unparse(statement.value) if statement.value else "None"
            if returned not in ("None", self.source.token):
                raise NoTwinError
            return [replace(path, end="drops" if returned == "None" else "keeps")]
        if isinstance(statement, ast.If):
            holds = self.evaluator.holds(statement.test, path.known)
            return self.run(statement.body if holds else statement.orelse, [path])
        if isinstance(statement, ast.Try):
            return self.attempt(statement, path)
        if isinstance(statement, ast.Expr):
            return [replace(path, moves=(*path.moves, self.move(statement.value, path)))]
        if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
            raise NoTwinError
        target = ast.unparse(statement.targets[0])
        if target not in (self.type, self.value, *self.source.variables):
            raise NoTwinError
        value = self.evaluator.value(statement.value, path.known)
        changes_text = target == self.value and value != path.known.get(target)
        if changes_text or (target == self.type and not isinstance(value, str)):
            self.untranslated.add(statement)
        return [path.knowing(target, value)]

    def skip(self, statement: ast.stmt, path: Path) -> list[Path]:
        """What stays certain after a statement that cannot be translated."""
        if isinstance(statement, (ast.Return, ast.Raise)):
            return [replace(path, end="unknown" if isinstance(statement, ast.Return) else "raises")]
        if isinstance(statement, ast.If):
            return self.run(statement.body, [path]) + self.run(statement.orelse, [path])
        path = path.forgetting(assigned_in(statement))
        if isinstance(statement, ast.With):
            return self.run(statement.body, [path])
        if isinstance(statement, (ast.For, ast.While)):
            is_endless = isinstance(statement, ast.While) and ast.unparse(statement.test) == "True"
            breaks = any(isinstance(part, ast.Break) for part in ast.walk(statement))
            ways = self.run(statement.body, [path]) + self.run(statement.orelse, [path])
            return [way for way in ways if way.end or breaks or not is_endless]
        returns = any(isinstance(part, ast.Return) for part in ast.walk(statement))
        is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        return [replace(path, end="unknown")] if returns and not is_definition else [path]

    def attempt(self, statement: ast.Try, path: Path) -> list[Path]:
        ways = []
        catchers = [each for each in statement.handlers if catches_missing_key(each)]
        for way in self.run(statement.body, [path]):
            if way.end == "misses a key" and catchers:
                ways += self.run(catchers[0].body, [replace(way, end=None)])
            else:
                ways += self.run(statement.orelse, [way])
        # A statement that cannot be translated may raise anything.
        if any(part in self.untranslated for body in statement.body for part in ast.walk(body)):
            for handler in statement.handlers:
                ways += self.run(handler.body, [path])
        return [
            replace(last, end=last.end or way.end)
            for way in ways
            for last in self.run(statement.finalbody, [replace(way, end=None)])
        ]

    def counts_lines(self, statement: ast.stmt) -> bool:
        counters = [f"{owner}.lineno" for owner in (self.source.token, *self.source.lexers)]
        amounts = ("1", f"len({self.value})", f"{self.value}.count('\\n')")
        return any(
            ast.unparse(statement) in (f"{counter} += {n}", f"{counter} = {counter} + {n}")
            for counter in counters
            for n in amounts
        )

    def move(self, expression: ast.expr, path: Path) -> str:
        call = method_call(expression, *MOVES)
        if not call or ast.unparse(call[0]) not in self.source.lexers:
            raise NoTwinError
        states = [self.evaluator.value(argument, path.known) for argument in call[2]]
        if not all(isinstance(state, str) for state in states):
            raise NoTwinError
        return MOVES[call[1]] + "".join(f"({state})" for state in states)


def does_nothing(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, (ast.Pass, ast.Global, ast.Nonlocal))


def assigned_in(statement: ast.stmt) -> set[str]:
    parts = ast.walk(statement)
    return {ast.unparse(part) for part in parts if isinstance(vars(part).get("ctx"), ast.Store)}


def catches_missing_key(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "Exception"
    return any(name in caught for name in ("KeyError", "LookupError", "Exception"))
