"""Imports a module by its dotted name or its path."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType

from .model import ConversionError
from .recorders import Finished, Recorders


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
