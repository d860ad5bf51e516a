"""ANTLR's grammars give ANTLR's tokens and trees: real grammars, and seeded ones.

Only a sample of the real grammars runs by default. PLYX_ANTLR_GRAMMARS is a pattern that chooses
others by their paths, so `PLYX_ANTLR_GRAMMARS=.` runs them all. PLYX_ANTLR_SEEDED names another
recording of `antlr_oracle.py`.
"""

import csv
import json
import os
import re
import sys
import tarfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from antlr_oracle import RECORDING
from support import SHARED, ProgramTest, needs_shared

SAMPLE = r"^(json|xml|csv|dot|toml|pascal|sql/sqlite|esolang/cool|bicep|scss|matlab|wren)/"
# By the folder of a grammar: why it does not give ANTLR's trees.
SHORTFALLS = {"sdl": "its examples are not UTF-8"}

csv.field_size_limit(sys.maxsize)
sys.setrecursionlimit(20_000)


def rules_by_node(converted: str) -> dict[str, str]:
    """ANTLR's interpreter calls a node by its rule, even if its alternative has a name."""
    rules, rule = {}, ""
    for line in converted.splitlines():
        if found := re.match(r"(\w+)( :|$)", line):
            rule = found[1]
        if found := re.search(r"^[^#].*-> (\w+)(  #.*)?$", line):
            rules[found[1]] = rule
    return {**rules, "error_": "error"}


def shape(node: dict[str, Any], rules: dict[str, str]) -> str:
    if "children" not in node:
        return "?" if "alternatives" in node else "."
    children = "".join(shape(child, rules) for child in node["children"])
    return f"({rules.get(node['symbol'], node['symbol'])}{children})"


class RealGrammars(ProgramTest):
    def differences(self, files: list[str], start: str, cases: list[dict[str, str]]) -> str:
        """Says what is wrong with the first example that does not get ANTLR's tree."""
        converted = self.plyx("convert", *files, "--start", start, status=None)
        self.write("converted.plyx", converted.stdout)
        inputs = [case["input"] for case in cases]
        parsed = self.plyx("parse", "converted.plyx", "--raw", "--json", *inputs, status=None)
        if converted.returncode != 0 or parsed.returncode != 0:
            return (converted.stderr + parsed.stderr)[:600]
        rules = rules_by_node(converted.stdout)
        for case, line in zip(cases, parsed.stdout.split("\n")[:-1], strict=True):
            ours, theirs = shape(json.loads(line), rules), case["tree"]
            if ours != theirs:
                start_at = max(len(os.path.commonprefix([ours, theirs])) - 100, 0)
                return f"{case['input']}:\n{ours[start_at:][:200]}\n{theirs[start_at:][:200]}"
        return ""

    @needs_shared
    def test_each_example_gets_the_tree_of_antlrs_interpreter(self) -> None:
        with tarfile.open(SHARED / "antlr/grammars.tar.xz") as archive:
            archive.extractall(self.dir)
        chosen = defaultdict(list)
        with (self.dir / "cases.tsv").open() as table:
            for case in csv.DictReader(table, delimiter="\t"):
                if re.search(os.environ.get("PLYX_ANTLR_GRAMMARS", SAMPLE), case["grammar"]):
                    chosen[case["grammar"], case["start"]].append(case)
        self.assertTrue(chosen)
        for (grammar, start), cases in chosen.items():
            with self.subTest(grammar):
                found = self.differences(grammar.split(","), start, cases)
                self.assertEqual(
                    bool(found), Path(grammar.split(",")[0]).parent.as_posix() in SHORTFALLS, found
                )


class SeededGrammars(ProgramTest):
    def tokens(self, text: str) -> str:
        result = self.plyx("lex", "G.g4", "--json", stdin=text, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        tokens = map(json.loads, result.stdout.splitlines())
        listed = " ".join(f"{token['symbol']}:{token['text']}" for token in tokens)
        return "error" if result.returncode else listed

    def trees(self, texts: list[str]) -> list[str]:
        inputs = [self.write(f"{number}.txt", text) for number, text in enumerate(texts)]
        trees = self.plyx_json("parse", "G.g4", "--raw", *inputs, status=None)
        return [shape(tree, {}) if tree else "error" for tree in trees]

    def test_tokens_and_trees_are_those_of_antlrs_interpreter(self) -> None:
        lines = Path(os.environ.get("PLYX_ANTLR_SEEDED", RECORDING)).read_text().splitlines()
        self.assertGreater(len(lines), 50)
        for case in map(json.loads, lines):
            with self.subTest(case["grammar"]):
                self.write("G.g4", case["grammar"])
                texts = list(case["results"])
                is_lexer = case["grammar"].startswith("lexer")
                ours = map(self.tokens, texts) if is_lexer else self.trees(texts)
                self.assertEqual(dict(zip(texts, ours)), case["results"])
