"""Tokenizing and parsing: plyx beside its peers, on the same inputs."""

import math
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from inputs import EXAMPLE_INPUTS, INPUTS, REAL_INPUTS, SMALL_INPUTS, path_of
from measuring import HERE, ROOT, print_head, print_row

SMALL_PARSES = 200_000
# By task: each contestant's name, and its program; {} is the language.
CONTESTS = {
    "tokenize": {
        "flex": "{}_flex",
        "flex -Cf": "{}_full",
        "re2c -b": "{}_re2c",
        "PLY": "ply",
    },
    "parse": {
        "generated": "generated",
        "flex + Bison": "{}_flex",
        "flex -Cf + Bison": "{}_full",
        "re2c -b + Bison": "{}_re2c",
        "re2c -b + Lemon": "{}_lemon",
        "PEGTL": "with_pegtl {}",
        "RapidJSON": "rapidjson",
        "PLY": "ply",
        "plyx, 2 threads": "threads",
        "plyx, with repair": "repair",
        "plyx, `%contextual`": "contextual",
    },
    "tree": {"generated": "generated", "flex + Bison": "{}_tree", "plyx, GLR": "glr"},
    "small": {
        "generated": "generated",
        "reentrant flex + Bison": "{}_pure",
        "PEGTL": "with_pegtl {}",
    },
}
REAL_CONTESTS = {
    "parse": {
        "generated": "generated",
        "flex + Bison": "{}_flex",
        "flex -Cf + Bison": "{}_full",
        "hand-written": "{}_by_hand",
        "`luaL_loadbuffer`": "with_{}",
        "plyx, with repair": "repair",
        "plyx, `%contextual`": "contextual",
    },
    "tree": {"generated": "generated", "flex + Bison": "{}_tree"},
}
# Where a contest has both contestants of a pair, it also gives their ratio on each input.
PAIRS = {
    "generated, against the tables": ("generated", "plyx"),
    "generated, against PEGTL": ("generated", "PEGTL"),
    "generated, against hand-written": ("generated", "hand-written"),
    "repair on, against repair off": ("plyx, with repair", "plyx"),
}
NO_RESULT = "none"
# Tasks of `with_plyx` that stand in a contest as contestants of their own.
VARIANTS = ("threads", "glr", "repair", "contextual")


@dataclass
class Run:
    result: str
    seconds: float
    kib: int


def run(command):
    env = {**os.environ, "PLYX_CACHE_DIR": "off"}
    result, seconds, kib = subprocess.run(
        command, env=env, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.split()
    return Run(result, float(seconds), int(kib))


def grammar_of(language: str, programs: Path) -> Path:
    if language == "example_lua":
        return ROOT / "examples/languages/lua.plyx"
    return (programs if language == "sql" else HERE / language) / f"{language}.plyx"


def command_for(program, language, task, programs):
    """None where this contestant has no program for the language."""
    if program in ("plyx", "generated", *VARIANTS):
        return [
            programs / "with_plyx",
            grammar_of(language, programs),
            program if program in VARIANTS else task,
            "generated" if program == "generated" else "built",
        ]
    if program == "ply":
        return [sys.executable, HERE / "peers/with_ply.py", task] if language == "expr" else None
    if program == "rapidjson":
        return [programs / "with_rapidjson", task] if language == "json" else None
    name, *arguments = program.format(language).split()
    return [programs / name, *arguments, task] if (programs / name).exists() else None


def best_runs(commands, rounds):
    """Each round runs every contestant once. All must compute the same result."""
    best = {}
    for round_number in range(rounds):
        for name, command in commands.items():
            if name != "PLY" or round_number == 0:
                best[name] = min(
                    filter(None, [best.get(name), run(command)]), key=lambda one: one.seconds
                )
    for name, one in best.items():
        expected = best["plyx"].result
        if one.result not in (expected, NO_RESULT) and (
            one.result.isdigit() or not math.isclose(float(one.result), float(expected))
        ):
            sys.exit(f"{name} computed {one.result}, and plyx {expected}: {commands[name]}")
    return best


def inputs_for(task):
    if task == "small":
        return SMALL_INPUTS
    return {name: entry for name, entry in INPUTS.items() if task == "tokenize" or entry[0] != "c"}


def compare_on_real_languages(programs, rounds, left_out):
    for task, peers in REAL_CONTESTS.items():
        inputs = REAL_INPUTS | (EXAMPLE_INPUTS if task == "tree" else {})
        hold_contest(task, peers, inputs, programs, rounds, left_out)


def compare(task, programs, rounds, left_out):
    hold_contest(task, CONTESTS[task], inputs_for(task), programs, rounds, left_out)


def hold_contest(task, peers, inputs, programs, rounds, left_out):
    contestants = {
        name: program for name, program in {"plyx": "plyx", **peers}.items() if name not in left_out
    }
    speeds, memory = {name: {} for name in contestants}, dict.fromkeys(contestants, 0)
    for input_name, (language, _) in inputs.items():
        path = path_of(input_name, programs)
        commands = {
            name: command_for(program, language, task, programs)
            for name, program in contestants.items()
        }
        for name, best in best_runs(
            {name: [*command, path] for name, command in commands.items() if command}, rounds
        ).items():
            passes = SMALL_PARSES if task == "small" else 2 if contestants[name] == "threads" else 1
            speeds[name][input_name] = passes * path.stat().st_size / best.seconds / 1e6
            memory[name] = max(memory[name], best.kib)

    speeds = {name: speed for name, speed in speeds.items() if speed}
    ours = [name for name in ("plyx", "generated") if name in speeds]
    print_head(f"{task}, MB/s", *inputs, "peak MiB", *(f"{name} is" for name in ours))
    for name, speed in speeds.items():
        cells = [
            f"{speed[one]:,.{0 if speed[one] > 10 else 1}f}" if one in speed else ""
            for one in inputs
        ]
        ratios = [
            f"{geometric_mean(speeds[own][one] / speed[one] for one in speed):.2f}×" for own in ours
        ]
        print_row(name, *cells, f"{memory[name] / 1024:.1f}", *ratios)
    print_pairs(task, list(inputs), speeds)


def print_pairs(task: str, inputs: list[str], speeds: dict[str, dict[str, float]]) -> None:
    pairs = {name: pair for name, pair in PAIRS.items() if set(pair) <= set(speeds)}
    if pairs:
        print_head(f"{task}, ratio", *inputs)
    for name, (ours, theirs) in pairs.items():
        ratios = {one: speeds[ours][one] / speed for one, speed in speeds[theirs].items()}
        print_row(name, *(f"{ratios[one]:.2f}×" if one in ratios else "" for one in inputs))
