"""A file as a stream beside the same text in memory, and 5 GB through a pipe."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from inputs import INPUTS, path_of
from measuring import HERE, print_head, print_row
from throughput import run

PIPE_BYTES = 5 * 10**9
LINE = b'{"id": 12345, "name": "caf\xc3\xa9 au lait", "tags": [true, null, -0.5]},\n'
LAST_LINE = b'  "\xc3\xa9" 7]\n'


def compare_with_memory(programs, rounds):
    print_head("Input", "In memory, MB/s", "Streamed, MB/s", "Ratio", "Ratio, generated")
    for name, (language, *_) in INPUTS.items():
        if language == "c":  # it has no productions
            continue
        path = path_of(name, programs)
        start = [programs / "with_plyx", HERE / language / f"{language}.plyx"]
        ways = [(task, tables) for tables in ("built", "generated") for task in ("parse", "stream")]
        runs = [[run([*start, *way, path]) for way in ways] for _ in range(rounds)]
        if len({one.result for row in runs for one in row}) != 1:
            sys.exit(f"the results differ on {name}")
        speeds = [path.stat().st_size / 1e6 / min(r.seconds for r in way) for way in zip(*runs)]
        ratios = [speeds[1] / speeds[0], speeds[3] / speeds[2]]
        print_row(name, *(f"{s:.0f}" for s in speeds[:2]), *(f"{r:.2f}" for r in ratios))


def through_pipe(name, command):
    """The last line has an error, whose place is checked."""
    lines = LINE * 15_000
    count = PIPE_BYTES // len(lines) + 1
    env = {**os.environ, "PLYX_CACHE_DIR": "off"}
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=env) as child:
        child.stdin.write(b"[\n")
        for _ in range(count):
            child.stdin.write(lines)
        kib = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[1]
        errors = child.communicate(LAST_LINE)[1].decode()
    seconds = time.perf_counter() - start
    place = f"{count * 15_000 + 2}:7"
    if child.returncode != 1 or not errors.startswith(f"<stdin>:{place}: error: unexpected NUMBER"):
        sys.exit(f"{name} has not found the error at {place}: {errors}")
    print_row(name, f"{seconds:.1f}", f"{int(kib) * 1024 / 1e6:.1f}", place)


def compare(build, scratch, rounds):
    programs = build / "tests/benchmarks"
    compare_with_memory(programs, rounds)
    grammar = HERE / "json/json.plyx"
    unused = scratch / "empty"
    unused.touch()
    print_head("5 GB of JSON into", "Seconds", "Peak MB", "Its error")
    through_pipe("`plyx parse --quiet`", [build / "bin/plyx", "parse", "--quiet", grammar])
    through_pipe("a typed parser", [programs / "with_plyx", grammar, "pipe", "built", unused])
