"""Runs the modules that the user names, until their rules are known."""

from __future__ import annotations

import inspect
import os
import sys
import traceback
from contextlib import suppress
from types import ModuleType

from .factories import factories_of, needs_arguments
from .importing import import_module
from .model import ConversionError, Namespace
from .recorders import Finished, Recorders, Recording, attributes

OTHER_TOOLS = {"sly": "SLY", "rply": "RPLY", "lark": "Lark"}


def record(targets: list[str]) -> Recording:
    """Finds the rules of each MODULE[:CLASS]."""
    recorders = Recorders()
    sys.path.insert(0, os.getcwd())
    found = {target: run(target, recorders) for target in targets}
    recording = recorders.recording
    for target, owners in found.items():
        for owner in owners:
            adopt_unbuilt_rules(target, attributes(owner), recording)
    return recording


def run(target: str, recorders: Recorders) -> list[object]:
    """Returns the objects that may hold rules which never reached a recorder."""
    location, _, member = target.rpartition(":")
    if not location or not all(part.isidentifier() for part in member.split(".")):
        location, member = target, ""
    class_name, _, method = member.partition(".")
    sys.argv = [location]
    recording = recorders.recording
    owners: list[object] = []
    try:
        module = import_module(location, class_name, recorders)
        owners.append(module)
        recording.modules.add(vars(module).get("__file__") or "")
        if class_name and not hasattr(module, class_name):
            raise ConversionError(f"{location} does not define '{class_name}'")
        if class_name:
            owners.insert(0, instantiate(getattr(module, class_name), recorders))
        elif not recording.parser and not has_rules(attributes(module), "p_"):
            owners += [instantiate(each, recorders) for each in classes_with_rules(module)]
        if method and not hasattr(owners[0], method):
            raise ConversionError(f"{class_name} has no method '{method}'")
        if method:
            owners.insert(0, instantiate(getattr(owners[0], method), recorders))
        else:
            owners += call_factories(module, owners, recorders)
    except Finished:
        pass
    except ConversionError:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name in OTHER_TOOLS:
            raise ConversionError(f"{target}: {other_tool(error.name)}") from None
        raise ConversionError(f"cannot load {target}: {describe(error)}") from error
    for name in OTHER_TOOLS.keys() & sys.modules.keys():
        recording.obstacle = other_tool(name)
    return owners


def other_tool(package: str) -> str:
    return f"it seems to be written for {OTHER_TOOLS[package]}, and only PLY's rules are converted"


def call_factories(module: ModuleType, owners: list[object], recorders: Recorders) -> list[object]:
    """Calls what builds the lexer or the parser, for its rules, flags and start symbol."""
    recording = recorders.recording
    candidates = [owner for owner in owners if owner is not module]
    has_any = any(has_rules(attributes(each), start) for each in owners for start in ("t_", "p_"))
    if not (candidates or has_any or recording.lexer or recording.parser):
        classes = [each for each in own_classes(module) if factories_of(each, ["lex", "yacc"])]
        candidates = [module, *(instantiate(each, recorders) for each in classes)]
    made = []
    for owner in candidates:
        for kind in ("lex", "yacc"):
            for factory in factories_of(owner, [kind]):
                if recording.lexer if kind == "lex" else recording.parser:
                    break
                try:
                    made.append(instantiate(factory, recorders))
                except ConversionError:
                    raise
                except (Exception, SystemExit) as error:  # its rules may be read as they stand
                    recording.obstacle = f"{factory.__qualname__} fails: {describe(error)}"
    return made


def instantiate(maker: object, recorders: Recorders) -> object:
    """Calls a class or a function, or leaves it as it is if it needs arguments."""
    if not callable(maker):
        return maker
    if needs_arguments(maker):
        name = getattr(maker, "__qualname__", "it")
        recorders.recording.obstacle = (
            f"{name} needs arguments: write a function that calls it, and name that "
            "as MODULE:FUNCTION"
        )
        return maker
    # What the import alone has built must not end the call before it builds its own.
    recording = recorders.recording
    lexer, parser = recording.lexer, recording.parser
    recorders.may_finish = lambda: (
        recording.parser is not parser
        and (recording.lexer is not lexer or not has_rules(attributes(maker), "t_"))
    )
    with suppress(EOFError):
        return maker()
    return maker


def own_classes(module: ModuleType) -> list[type]:
    return [
        value
        for value in vars(module).values()
        if inspect.isclass(value) and value.__module__ == module.__name__
    ]


def classes_with_rules(module: ModuleType) -> list[type]:
    """The module's own classes with rules, where that leaves no choice between two."""
    own = own_classes(module)
    leaves = [each for each in own if not any(each in other.__mro__[1:] for other in own)]
    chosen: list[type] = []
    for prefix in ("p_", "t_"):
        holders = [each for each in leaves if has_rules(attributes(each), prefix)]
        if len(holders) > 1:
            names = ", ".join(each.__name__ for each in holders)
            raise ConversionError(f"{names} all hold rules; name one as MODULE:CLASS")
        chosen += [each for each in holders if each not in chosen]
    return chosen


def has_rules(namespace: Namespace, prefix: str) -> bool:
    return bool(rule_names(namespace, prefix))


def rule_names(namespace: Namespace, prefix: str) -> set[str]:
    return {
        name
        for name, value in namespace.items()
        if name.startswith(prefix)
        and (hasattr(value, "__code__") or (prefix == "t_" and isinstance(value, str)))
    }


def adopt_unbuilt_rules(target: str, namespace: Namespace, recording: Recording) -> None:
    if not recording.lexer and has_rules(namespace, "t_"):
        recording.lexer = namespace
    if not recording.parser and has_rules(namespace, "p_"):
        recording.parser = namespace
    for prefix, used in (("t_", recording.lexer), ("p_", recording.parser)):
        if unused := rule_names(namespace, prefix) - set(used or ()):
            names = ", ".join(sorted(unused))
            recording.notes.append(f"left out, since PLY is given other rules: {target}: {names}")


def describe(error: BaseException) -> str:
    """The exception on one line, with the last place in a file that it passed."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<", os.path.dirname(__file__)))
        and f"{os.sep}importlib{os.sep}" not in frame.filename
    ]
    place = f" ({frames[-1].filename}:{frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {error}{place}".split())
