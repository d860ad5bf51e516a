"""Runs the modules that the user names, until their rules are known."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import inspect
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from .model import ConversionError, Namespace
from .recorders import Finished, Recorders, Recording, attributes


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
    location, _, class_name = target.rpartition(":")
    if not location or not class_name.isidentifier():
        location, class_name = target, ""
    sys.argv = [location]
    recording = recorders.recording
    owners: list[object] = []
    try:
        module = import_module(location, class_name, recorders)
        owners.append(module)
        if class_name and not hasattr(module, class_name):
            raise ConversionError(f"{location} does not define '{class_name}'")
        if class_name:
            owners.insert(0, instantiate(getattr(module, class_name), recorders))
        elif not recording.parser and not has_rules(attributes(module), "p_"):
            owners += [instantiate(each, recorders) for each in classes_with_rules(module)]
    except Finished:
        pass
    except ConversionError:
        raise
    except (Exception, SystemExit) as error:
        raise ConversionError(f"cannot load {target}: {describe(error)}") from error
    return owners


def import_module(location: str, class_name: str, recorders: Recorders) -> ModuleType:
    # A parent package's code must run to its end, or the module itself cannot be reached.
    recorders.may_finish = lambda: False
    path = Path(location)
    is_path = path.suffix == ".py" or os.sep in location or path.is_file()
    if path.is_dir() and is_path:
        path /= "__init__.py"
    if is_path and not path.is_file():
        raise ConversionError(f"cannot load {location}: there is no file {path}")
    name = add_to_search_path(path.resolve()) if is_path else location
    if "." in name:
        importlib.import_module(name.rpartition(".")[0])

    if is_path:
        loader = importlib.machinery.SourceFileLoader(name, str(path))
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    else:
        spec = importlib.util.find_spec(name)
    if not spec or not spec.loader:
        raise ModuleNotFoundError(f"No module named '{name}'", name=name)
    known = sys.modules.get(name)
    if known and (
        not is_path or Path(vars(known).get("__file__") or "").resolve() == path.resolve()
    ):
        return known

    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    recorders.may_finish = lambda: not class_name or hasattr(module, class_name)
    try:
        spec.loader.exec_module(module)
    except Finished:
        pass
    except (EOFError, SystemExit):
        # A program with only a lexer, or only a parser, runs on until it misses its input.
        if not recorders.recording.lexer and not recorders.recording.parser:
            raise
    return module


def add_to_search_path(file: Path) -> str:
    """Lets the file import its neighbours and its package, and returns its dotted name."""
    parts = [] if file.stem == "__init__" else [file.stem.replace(".", "_")]
    folder = file.parent
    while (folder / "__init__.py").is_file() and folder.name.isidentifier():
        parts.insert(0, folder.name)
        folder = folder.parent
    sys.path.insert(0, str(folder))
    sys.path.append(str(file.parent))
    return ".".join(parts)


def instantiate(maker: object, recorders: Recorders) -> object:
    """Calls a class or a function, or leaves it as it is if it needs arguments."""
    if not callable(maker):
        return maker
    try:
        inspect.signature(maker).bind()
    except (TypeError, ValueError):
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


def classes_with_rules(module: ModuleType) -> list[type]:
    """The module's own classes with rules, where that leaves no choice between two."""
    own = [
        value
        for value in vars(module).values()
        if inspect.isclass(value) and value.__module__ == module.__name__
    ]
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
