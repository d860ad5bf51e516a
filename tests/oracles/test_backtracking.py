"""Delimiters against Python's `re`, recursion against Perl, and the flag `longest` against ANTLR's rule.

Each case lexes a whole text, since the backtracker's memo lasts from one token to the next.
"""

import os
import random
import re
import shutil
import subprocess
import unittest
from typing import Any

from support import ProgramTest

CASES = int(os.environ.get("PLYX_BACKTRACKING_CASES", "60"))

# A pattern is a character or a dot, "R" for a call of the whole, or a tuple of an operator and its parts.
Node = Any
# A path of ANTLR's lexer is what it has yet to match, and whether it has passed a lazy repeat.
Path = tuple[tuple[Node, ...], bool]


def random_body(rng: random.Random, depth: int, recurses: bool) -> Node:
    """A pattern that consumes at least one character."""
    kind = rng.random()
    if depth == 0 or kind < 0.25:
        return rng.choice("ab<>..R" if recurses else "ab<>..")
    first, second = (random_body(rng, depth - 1, recurses) for _ in range(2))
    if kind < 0.55:
        return ("|", first, second)
    repeat = (rng.choice(["*", "*?", "?", "??", "+", "+?"]), first)
    return ("", *rng.sample([repeat if kind < 0.85 else first, second], 2))


def random_token(rng: random.Random, recurses: bool) -> Node:
    loop = (rng.choice(["*", "*?", "*?", "?"]), random_body(rng, 2, recurses))
    if recurses and rng.random() < 0.6:
        loop = (loop[0], ("|", *rng.sample(["R", loop[1]], 2)))
    token = ("", "<", loop, rng.choice([">", ">", random_body(rng, 1, recurses)]))
    return token if rng.random() < 0.7 else ("|", *rng.sample([token, ("", "<", ("*", "a"))], 2))


def written(node: Node) -> str:
    if isinstance(node, str):
        return "(?R)" if node == "R" else node
    operator, *parts = node
    if operator in ("", "|"):
        return "(?:" + operator.join(map(written, parts)) + ")"
    return f"(?:{written(parts[0])}){operator}"


def antlr_match(token: Node, text: str) -> int:
    """Advances all paths together, in their order of preference."""

    def follow(rest: tuple[Node, ...], is_lazy: bool, paths: dict[Path, None]) -> None:
        if not rest or (isinstance(rest[0], str) and rest[0] != "R"):
            if not (is_lazy and (((), True) in paths or ((), False) in paths)):
                paths[rest, is_lazy] = None
            return
        (operator, *parts), after = ("", token) if rest[0] == "R" else rest[0], rest[1:]
        if operator == "":
            branches = [(*parts, *after)]
        elif operator == "|":
            branches = [(part, *after) for part in parts]
        elif operator[0] == "+":
            branches = [(parts[0], ("*" + operator[1:], parts[0]), *after)]
        else:
            branches = [(parts[0], *(rest if operator[0] == "*" else after)), after]
            if len(operator) == 2:
                branches, is_lazy = branches[::-1], True
        for branch in branches:
            follow(branch, is_lazy, paths)

    paths: dict[Path, None] = {}
    follow((token,), False, paths)
    longest = 0
    for size, character in enumerate(text, 1):
        before, paths = paths, {}
        for rest, is_lazy in before:
            if rest and rest[0] in (character, "."):
                follow(rest[1:], is_lazy, paths)
        if any(not rest for rest, _ in paths):
            longest = size
    return longest


def antlr_tokens(token: Node, text: str) -> list[str]:
    tokens = []
    while text:
        size = antlr_match(token, text)
        if size:
            tokens.append(text[:size])
        text = text[max(size, 1) :]
    return tokens


def random_lines(rng: random.Random) -> str:
    """No token spans lines, and short lines keep the oracles quick."""
    return "".join("".join(rng.choices("<<<>>ab", k=rng.randint(2, 11))) + "\n" for _ in range(25))


class BacktrackingTest(ProgramTest):
    def tokens(self, pattern: str, text: str, flags: str = "") -> list[str]:
        rules = f"t_X = r'''{pattern}'''\nt_ignore_OTHER = r'(?s:.)'\n"
        self.write("g.plyx", f"%match ordered\n%allow shadowed\n{flags}\n{rules}")
        self.write("input", text)
        return [token["text"] for token in self.plyx_json("lex", "g.plyx", "input")]

    def test_delimiters_match_as_in_python(self) -> None:
        languages = {
            r"\[(=*)\[(?s:.*?)\]\1\]": ["[", "[", "]", "=", "==", "[=[", "[===[", "x" * 40],
            r"<<-?(\w+)\n(?:.*\n)*?[ ]*\1(?=\n)": ["<<", "<<-", *"abé\n\n ", "x " * 20],
            r'R"([^()]{0,3})\((?s:.*?)\)\1"|R\w': ['R"', 'R"a(', 'R"ab(', *'ab()"', " " * 40],
            r"(#+)<(?s:.*)>\1(?!#)": ["#", "##", "####<", "<", ">", "x" * 40],
            r"\$(\w*\b)\$(?:\\.|[^\\])*?\$\1\$": ["$", "$a$", "$b", "a", "\\", " " * 40],
        }
        rng = random.Random(1)
        found = 0
        for pattern, pieces in languages.items():
            for _ in range(CASES // 10):
                text = "".join(rng.choices(pieces, k=300))
                expected = [match[0] for match in re.finditer(pattern, text)]
                self.assertEqual(self.tokens(pattern, text), expected, (pattern, text))
                found += len(expected)
            self.assertEqual(self.plyx_json("check", "g.plyx")[0]["boost_regex"], [])
        self.assertGreater(found, CASES)

    @unittest.skipUnless(shutil.which("perl"), "Perl is not installed")
    def test_recursion_matches_as_in_perl(self) -> None:
        rng = random.Random(2)
        for _ in range(CASES):
            pattern, text = written(random_token(rng, recurses=True)), random_lines(rng)
            if rng.random() < 0.4:
                pattern = pattern.replace(
                    "(?R)", rng.choice(["(?>(?R))", "(?!(?R)).", "(?=(?R))<"]), 1
                )
            script = 'print "$&\\n" while $ARGV[1] =~ /$ARGV[0]/g'
            expected = subprocess.check_output(["perl", "-e", script, pattern, text], text=True)
            self.assertEqual(self.tokens(pattern, text), expected.split(), (pattern, text))

    def test_lazy_repeats_under_longest_match_as_in_antlr(self) -> None:
        rng = random.Random(3)
        for case in range(2 * CASES):
            token, text = random_token(rng, recurses=case % 2 == 0), random_lines(rng)
            expected = [found for line in text.split() for found in antlr_tokens(token, line)]
            pattern = written(token)
            self.assertEqual(
                self.tokens(pattern, text, "%flags longest"), expected, (pattern, text)
            )
