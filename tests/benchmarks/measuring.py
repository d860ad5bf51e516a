"""Runs a command for its cost, and prints Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GRAMMARS = ROOT.parent / "shared" / "grammars"


@dataclass
class Cost:
    seconds: float
    output: str


def cost_of(*command, cache="off", status=0):
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PLYX_CACHE_DIR": str(cache)},
            check=False,
        )
        seconds = time.perf_counter() - start
        if result.returncode != status:
            sys.exit(f"exit status {result.returncode}: {command}")
        output.seek(0)
        return Cost(seconds, output.read())


def least_seconds(rounds, *timers):
    """Each round calls every timer once."""
    return [min(times) for times in zip(*([timer() for timer in timers] for _ in range(rounds)))]


def timer(*command, **options):
    return lambda: cost_of(*command, **options).seconds


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(*cells):
    print()
    print_row(*cells)
    print_row("---", *["--:"] * (len(cells) - 1))
