"""Compares `plyx check --examples` with Bison's counterexamples, on the grammars with conflicts.

A conflict is one kind of choice in one state on one token. Bison runs the search of
`-Wcounterexamples` for its report, which also names the states. It stops searching by the clock,
so on a busy machine it finds fewer ambiguities and uses less CPU time.
"""

import json
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measuring import GRAMMARS, print_head, print_row


@dataclass
class Score:
    examples: int
    ambiguous: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.examples} | {self.ambiguous} | {self.seconds:.3f}"


def run(*command: str | Path) -> tuple[str, float]:
    """The command's output and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def score_plyx(plyx: Path, grammar: Path) -> Score:
    output, seconds = run(plyx, "check", grammar, "--examples", "--json", "--no-cache")
    conflicts = json.loads(output)["conflicts"]
    return Score(
        sum("example" in conflict for conflict in conflicts),
        sum(conflict["ambiguous"] for conflict in conflicts),
        seconds,
    )


def score_bison(grammar: Path) -> Score:
    with tempfile.TemporaryDirectory() as directory:
        parser = Path(directory, "parser.c")
        _, seconds = run("bison", "-Wnone", "--report=counterexamples", "-o", parser, grammar)
        report = parser.with_suffix(".output").read_text()
    # Bison may give several examples of one conflict, and one for several tokens.
    ambiguous: dict[tuple[int, str, str], bool] = {}
    heading = r"(\w+/reduce) conflict on tokens? (.+):\n(?s:.*?)(Example|First example)"
    for state, text in enumerate(re.split(r"(?m)^State \d+$", report)):
        for kind, tokens, label in re.findall(heading, text):
            for token in tokens.split(", "):
                key = (state, kind, token)
                ambiguous[key] = ambiguous.get(key, False) or label == "Example"
    return Score(len(ambiguous), sum(ambiguous.values()), seconds)


def compare(build, _scratch, _rounds):
    print_head("conflicts", "examples", "unifying", "CPU s", "Bison's", "unifying", "CPU s")
    for grammar in sorted(GRAMMARS.glob("*.y")):
        ours = score_plyx(build / "bin" / "plyx", grammar)
        if ours.examples:
            print_row(f"`{grammar.name}`", str(ours), str(score_bison(grammar)))
