"""Finds a Python that has a module which the running one lacks, as the system's may have PLY."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys

from .model import ConversionError, NoRulesError

# Set for the second run, so that there is no third.
RELAUNCHED = "PLY2PLYX_RELAUNCHED"
HAS_MODULE = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"


def python_that_may_mend(error: ConversionError) -> str | None:
    cause = error.__cause__
    if isinstance(cause, ModuleNotFoundError) and cause.name:
        package = cause.name.partition(".")[0]
    elif isinstance(error, NoRulesError):
        package = "ply"  # this Python may have a later release of the module, which left PLY
    else:
        return None
    if RELAUNCHED in os.environ or package in sys.modules or importlib.util.find_spec(package):
        return None
    return python_with(package)


def python_with(package: str) -> str | None:
    folders = [*os.get_exec_path(), *os.defpath.split(os.pathsep)]
    candidates = dict.fromkeys(shutil.which("python3", path=folder) for folder in folders)
    for python in filter(None, candidates):
        if python != sys.executable:
            probe = subprocess.run(
                [python, "-c", HAS_MODULE, package], capture_output=True, check=False
            )
            if probe.returncode == 0:
                return python
    return None
