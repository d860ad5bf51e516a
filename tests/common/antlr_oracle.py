"""Seeded grammars of ANTLR 4 with texts, and what ANTLR's own interpreter makes of them.

The tests read the answers from a recording, so that they need no Java. To make it anew:

    python3 tests/common/antlr_oracle.py antlr-4.13.2-complete.jar 80 > tests/oracles/antlr/seeded.jsonl
"""

import base64
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parents[1] / "oracles" / "antlr"
RECORDING = FOLDER / "seeded.jsonl"
SUFFIXES = ["", "", "", "", "", "?", "*", "+", "??", "*?", "+?"]

# An atom is its text, or a list of alternatives for a group. An alternative is a list of atoms,
# each with its suffix.
Atom = Any
Alternative = list[tuple[Atom, str]]


class RandomRules:
    def __init__(self, seed: int, letters: str) -> None:
        self.random = random.Random(seed)
        self.letters = letters
        self.rules: dict[str, list[Alternative]] = {}

    def sequence(self, atoms: list[Atom], depth: int = 0) -> Alternative:
        """Its first atom is never empty, which keeps most loops and recursions valid."""
        items = []
        for index in range(self.random.randint(1, 3)):
            atom = self.random.choice(atoms)
            if depth < 1 and self.random.random() < 0.25:
                atom = [self.sequence(atoms, depth + 1) for _ in range(self.random.randint(1, 2))]
            items.append((atom, self.random.choice(SUFFIXES if index else ["", "", "+"])))
        return items

    def written(self, alternatives: list[Alternative]) -> str:
        def item(atom: Atom, suffix: str) -> str:
            return (atom if isinstance(atom, str) else f"({self.written(atom)})") + suffix

        return " | ".join(" ".join(item(*each) for each in items) for items in alternatives)

    def sample(self, atom: Atom, depth: int = 0) -> str:
        """A text that the atom matches, unless it grows too deep."""
        if depth > 7 or (isinstance(atom, str) and atom.startswith(("<", "EOF"))):
            return ""
        if isinstance(atom, str) and atom not in self.rules:
            return atom[1:-1] if atom[0] == "'" else self.random.choice(self.letters)
        text = ""
        for part, suffix in self.random.choice(self.rules[atom] if isinstance(atom, str) else atom):
            counts = {"": [1], "?": [0, 1], "*": [0, 1, 2], "+": [1, 1, 2]}[suffix[:1]]
            text += "".join(self.sample(part, depth + 1) for _ in range(self.random.choice(counts)))
        return text


def random_parser(seed: int) -> tuple[str, list[str]]:
    made = RandomRules(seed, "abc")
    pick, tokens = made.random.choice, ["'a'", "'b'", "'c'"]
    operators = [[("'a'", "")], [("q", "")]]
    for _ in range(made.random.randint(2, 5)):
        e, sign = ("e", ""), (pick(["'+'", "'-'", "'*'", "'b'"]), "")
        right = ("<assoc=right>", "")
        forms = [[e, sign, e], [e, sign, e], [right, e, sign, e], [sign, e], [e, sign]]
        operators.append(pick([*forms, [e, sign, e, ("'c'", ""), e]]))
    made.random.shuffle(operators)
    made.rules = {
        "s": [[*made.sequence(["p", "p", "e", "e", "'+'", *tokens]), ("EOF", "")]],
        "p": [made.sequence(["q", "e", "'-'", *tokens]) for _ in range(made.random.randint(1, 3))],
        "e": operators,
        "q": [made.sequence([*tokens, *tokens, ".", "~'a'"], 1), [("'c'", ""), ("p", "?")]],
    }
    rules = "".join(f"{name} : {made.written(rule)} ;\n" for name, rule in made.rules.items())
    texts = {made.sample("s")[:24] for _ in range(10)}
    return f"grammar G;\n{rules}A : 'a' ;\nB : 'b' ;\nC : 'c' ;\n", sorted(texts)


def random_lexer(seed: int) -> tuple[str, list[str]]:
    made = RandomRules(seed, "abc<>")
    atoms = ["'a'", "'b'", "'c'", "'ab'", "'<'", "'>'", "[ab]", "~[a>]", "."]
    inside = [[("N", "")], made.sequence(atoms, 1)]
    made.rules = {
        "F": [made.sequence(atoms)],
        "N": [[("'<'", ""), (inside, made.random.choice(["*", "*?", "?"])), ("'>'", "")]],
    }
    lines = [f"fragment {name} : {made.written(rule)} ;" for name, rule in made.rules.items()]
    commands = {
        "A": [""],
        "B": ["", " -> skip"],
        "C": ["", " -> type(A)", " -> pushMode(M)", " -> more, pushMode(M)"],
        "D": ["", " -> more"],
        "E": [" -> popMode", " -> mode(DEFAULT_MODE)"],
    }
    for name, choices in commands.items():
        count = made.random.randint(1, 2)
        made.rules[name] = [made.sequence([*atoms, "F", "N"]) for _ in range(count)]
        if name == "D":
            lines += ["X : . ;", "mode M;"]
        lines.append(f"{name} : ({made.written(made.rules[name])}){made.random.choice(choices)} ;")
    texts = {
        "".join(made.sample(name) for name in made.random.choices("ABCDE", k=4)) for _ in range(8)
    }
    # No pattern takes the `!` but as `.` or in a negated set.
    return "lexer grammar G;\n" + "\n".join(lines) + "\nY : . ;\n", sorted(
        text + "!" for text in texts
    )


def record(jar: str, count: int) -> Iterator[dict[str, Any]]:
    """Yields each valid grammar as a dict, with ANTLR's result for each of its texts."""
    cases = [make(seed) for seed in range(count // 2) for make in (random_parser, random_lexer)]
    lines = [
        " ".join(base64.b64encode(text.encode()).decode() for text in (grammar, *texts))
        for grammar, texts in cases
    ]
    answers = subprocess.run(
        ["java", "-cp", jar, FOLDER / "Interpret.java"],
        input="\n".join(lines) + "\n",
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    for (grammar, texts), answer in zip(cases, answers, strict=True):
        if answer != "invalid":
            yield {"grammar": grammar, "results": dict(zip(texts, answer.split("\t"), strict=True))}


if __name__ == "__main__":
    for case in record(sys.argv[1], int(sys.argv[2])):
        print(json.dumps(case))
