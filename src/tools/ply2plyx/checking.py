"""Asks the `plyx` command what it makes of the converted file."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from dataclasses import dataclass, field

# The warnings that are passed on. Any others, such as conflicts, the program had under PLY too.
NEW_WARNINGS = ("crlf",)


@dataclass
class Verdict:
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check(text: str, launcher: str) -> Verdict:
    """Uses the command beside `launcher`, or else the one on the PATH."""
    folder = os.path.dirname(os.path.realpath(launcher))
    command = shutil.which("plyx", path=folder) or shutil.which("plyx")
    if not command:
        return Verdict(notes=["the result is not checked, since the plyx command is not found"])
    run = subprocess.run(
        [command, "check", "-", "--json", "--no-cache"],
        input=text.encode(errors="backslashreplace"),
        capture_output=True,
        check=False,
    )
    if not run.stdout:
        return Verdict(errors=[run.stderr.decode(errors="replace").strip()])
    verdict = Verdict()
    for found in json.loads(run.stdout)["diagnostics"]:
        line = "; ".join([f"line {found['line']}: {found['message']}", *found["notes"]])
        if found["severity"] == "error":
            verdict.errors.append(line)
        elif found["code"] in NEW_WARNINGS:
            verdict.notes.append(line)
    return verdict
