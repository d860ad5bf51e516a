"""Penlight's Lua files with one token deleted, inserted or replaced.

Run with a count, it prints how well `--repair` does on that many mutants that have an error.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from support import BIN, SHARED

GRAMMAR = SHARED / "grammars" / "lua.y"
FILES = sorted(Path("/usr/share/lua/5.1/pl").glob("*.lua"))

KEYWORDS = [
    "And",
    "Break",
    "Do",
    "Else",
    "ElseIf",
    "End",
    "False",
    "For",
    "Function",
    "If",
    "In",
    "Local",
    "Nil",
    "Not",
    "Or",
    "Return",
    "Repeat",
    "Then",
    "True",
    "Until",
    "While",
    "Goto",
]
LONG_BRACKETS = "|".join(rf"\[{'=' * n}\[(?s:.)*?\]{'=' * n}\]" for n in range(4))
LEXER = rf'''
%match longest
t_ignore = ' \t\r\n'
t_ignore_COMMENT = r'--(?:{LONG_BRACKETS}|.*)'
t_TString = r"""{LONG_BRACKETS}|'(?:\\(?s:.)|[^'\\\n])*'|"(?:\\(?s:.)|[^"\\\n])*["]"""
t_TNumber = r'0[xX][0-9a-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?'
t_TIdent = r'[A-Za-z_]\w*' -> keywords({", ".join(f"T{k}='{k.lower()}'" for k in KEYWORDS)})
t_TEqeq = '=='
t_TNeq = '~='
t_TLte = '<='
t_TGte = '>='
t_T2Comma = r'\.\.'
t_T3Comma = r'\.\.\.'
t_T2Colon = '::'
'''


def plyx(*arguments):
    command = [BIN / "plyx", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Lua:
    def __init__(self, directory, *flags):
        self.directory = directory
        self.grammar = directory / "lua.plyx"
        self.grammar.write_text(LEXER + plyx("convert", GRAMMAR).stdout)
        self.flags = ["--no-cache", *flags]
        self.tokens = {path: self.lex(path) for path in FILES}

    def lex(self, path):
        lines = plyx("lex", self.grammar, path, "--json", "--no-cache").stdout.splitlines()
        return [json.loads(line) for line in lines]

    def parse(self, paths, *flags):
        return plyx("parse", self.grammar, *paths, *self.flags, *flags)

    def mutate(self, rng, spellings):
        """Each kind of token is as likely to be put in as any other."""
        path = rng.choice(FILES)
        text = path.read_bytes()
        token = rng.choice(self.tokens[path])
        kind = rng.choice(["delete", "insert", "replace"])
        begin = token["offset"]
        end = begin if kind == "insert" else begin + len(token["text"].encode())
        new = "" if kind == "delete" else rng.choice(spellings)
        return text[:begin] + f" {new} ".encode() + text[end:]

    def broken_mutants(self, count, seed=1):
        rng = random.Random(seed)
        spellings = list(
            {t["symbol"]: t["text"] for ts in self.tokens.values() for t in ts}.values()
        )
        broken = []
        while len(broken) < count:
            paths = [self.directory / f"{len(broken)}_{i}.lua" for i in range(100)]
            for path in paths:
                path.write_bytes(self.mutate(rng, spellings))
            failed = errors_by_file(self.parse(paths, "--quiet").stderr)
            broken += [path for path in paths if str(path) in failed]
        return broken[:count]

    def score(self, paths):
        """A file is repaired if it gives a tree and the search never had to skip ahead."""
        totals = Counter()
        for start in range(0, len(paths), 100):
            batch = paths[start : start + 100]
            result = self.parse(batch, "--repair", "--json")
            errors = errors_by_file(result.stderr)
            for path, tree in zip(batch, result.stdout.splitlines(), strict=True):
                messages = errors[str(path)]
                totals["repaired"] += tree != "null" and not any("skipped" in m for m in messages)
                totals["diagnostics"] += len(messages)
        return {name: total / len(paths) for name, total in totals.items()}


def errors_by_file(stderr):
    errors = {}
    for line in stderr.splitlines():
        place, separator, message = line.partition(": error: ")
        if separator and not line.startswith(" "):
            errors.setdefault(place.rsplit(":", 2)[0], []).append(message)
    return errors


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        lua = Lua(Path(name), *sys.argv[2:])
        print(lua.score(lua.broken_mutants(int(sys.argv[1]), seed=2)))
