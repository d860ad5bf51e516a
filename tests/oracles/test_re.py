"""Patterns against Python's `re`. PLYX_RE_CASES sets the number of random patterns."""

import os
import random
import re
import sys
import unicodedata
import unittest
import warnings
from collections import Counter

from support import ProgramTest

CASES = int(os.environ.get("PLYX_RE_CASES", "2500"))
FLAGS = {
    "ascii": re.ASCII,
    "dotall": re.DOTALL,
    "ignorecase": re.IGNORECASE,
    "multiline": re.MULTILINE,
    "verbose": re.VERBOSE,
}
LETTERS = "aaabbAB1 \n_-éÉя€"
ATOMS = [
    *"aaabbbAB1 _-éя.",
    *[
        r"\n",
        r"\w",
        r"\W",
        r"\d",
        r"\D",
        r"\s",
        r"\S",
        r"\x61",
        r"\u00e9",
        r"\142",
        r"\.",
        r"[ab]",
        r"[^a]",
        r"[a-c\d]",
        r"[^\W_]",
        r"[]a]",
        r"[\s-]",
        r"[A-Zé]",
    ],
]
ANCHORS = [
    r"^",
    r"$",
    r"\A",
    r"\Z",
    r"\b",
    r"\B",
    r"(?=a)",
    r"(?!b)",
    r"(?<=a)",
    r"(?<![b\n])",
    r"(?=\s|$)",
    r"(?!$)",
]
REPEATS = ["*", "+", "?", "{2}", "{1,2}", "{,2}", "{2,}", "{0}"]
GROUPS = ["(", "(", "(?:", "(?:", "(?i:", "(?s:", "(?m:", "(?-i:", "(?x:"]
BACKTRACKING_GROUPS = ["(?>", "(?=", "(?!", "(?<=", "(?<!"]

needs_python_311 = unittest.skipUnless(sys.version_info[:2] == (3, 11), "this is not Python 3.11")


def random_pattern(rng, depth, backtracks):
    choices = []
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
        items = ""
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3])):
            kind = rng.random()
            if kind < 0.12:
                items += rng.choice(ANCHORS)
                continue
            if kind < 0.4 and depth:
                opening = rng.choice(GROUPS + (BACKTRACKING_GROUPS if backtracks else []))
                items += opening + random_pattern(rng, depth - 1, backtracks) + ")"
            elif kind < 0.46 and backtracks:
                items += rng.choice([r"\1", r"\2", "(?(1)a|b)", "(?(1)b)"])
            else:
                items += rng.choice(ATOMS)
            if rng.random() < 0.35:
                items += rng.choice(REPEATS) + rng.choice(["", "", "?", "+" if backtracks else ""])
        choices.append(items)
    return "|".join(choices)


def compiled(pattern, flags=()):
    """None for a pattern that Python refuses."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return re.compile(pattern, sum(FLAGS[name] for name in flags))
        except (re.error, OverflowError, ValueError):
            return None


def walk(tree, outer=()):
    """Each operation of one of Python's parsed patterns, with those that enclose it."""
    for item in tree if isinstance(tree, (list, tuple, re._parser.SubPattern)) else ():
        is_operation = isinstance(item, tuple) and item and hasattr(item[0], "name")
        if is_operation:
            yield item[0].name, item[1], outer
        yield from walk(
            item[1:] if is_operation else item, (*outer, item) if is_operation else outer
        )


def known_difference(pattern, flags):
    """Which of the differences in docs/reference/lexer.md the pattern can show, if any."""
    for name, argument, outer in walk(
        re._parser.parse(pattern, sum(FLAGS[flag] for flag in flags))
    ):
        names = {item[0].name for item in outer}
        if (
            name == "SUBPATTERN"
            and argument[0]
            and names & {"ATOMIC_GROUP", "POSSESSIVE_REPEAT", "ASSERT", "ASSERT_NOT"}
        ):
            return "a group in an atomic group or a lookaround"
        if (
            name == "SUBPATTERN"
            and argument[0]
            and any(
                op.name.endswith("REPEAT") and arg[0] > 1 and arg[2].getwidth()[0] == 0
                for op, arg in outer
            )
        ):
            return "a group in a counted repeat that can be empty"
        if name.startswith("GROUPREF") and any(
            op.name.startswith("ASSERT") and arg[0] < 0 for op, arg in outer
        ):
            return "a reference in a lookbehind"
        if name == "GROUPREF_EXISTS" and any(
            op.name == "SUBPATTERN" and arg[0] == argument[0] for op, arg in outer
        ):
            return "a test of a group inside that group"
        if "POSSESSIVE_REPEAT" in names and sys.version_info < (3, 11, 5):
            return "a possessive repeat, before Python 3.11.5"
    return None


def request_for(pattern, flags, subjects):
    regex = compiled(pattern, flags)
    return {
        "pattern": pattern,
        "flags": " ".join(flags),
        "groups": regex.groups if regex else 0,
        "subjects": [[text, len(text[:at].encode())] for text, at in subjects],
    }


def makes_no_tokens(regex, subjects):
    """Whether it matches the empty text, and on these subjects always matches or never takes any."""
    matches = [regex.match(text, at) for text, at in subjects]
    return regex.match("") and (all(matches) or not any(found and found[0] for found in matches))


def expected_groups(regex, text, at):
    found = regex.match(text, at)
    return [found[0], *found.groups("")] if found and found[0] else []


@needs_python_311
class PatternTest(ProgramTest):
    def differences(self, cases):
        """Each case is a pattern, its flags and some (text, index) pairs."""
        found = []
        for (pattern, flags, subjects), answer in zip(
            cases, self.probe([request_for(*case) for case in cases])
        ):
            regex = compiled(pattern, flags)
            refusal = "pattern" if not regex else None
            if regex and isinstance(answer, dict) and makes_no_tokens(regex, subjects):
                refusal = "empty-match"
            if refusal or isinstance(answer, dict):
                # In Python 3.11 alone, \B does not match in an empty text.
                is_excused = r"\B" in pattern and regex
                if not is_excused and (isinstance(answer, list) or answer["refused"] != refusal):
                    found.append((pattern, flags, refusal, answer))
                continue
            for (text, at), groups in zip(subjects, answer):
                if groups != expected_groups(regex, text, at):
                    found.append(
                        (pattern, flags, text, at, expected_groups(regex, text, at), groups)
                    )
                    break
        return sorted(found, key=lambda difference: len(difference[0]))

    def random_cases(self, seed, count, backtracks):
        rng = random.Random(seed)
        cases = []
        for _ in range(count):
            pattern = random_pattern(rng, rng.choice([1, 2, 2, 3]), backtracks)
            if rng.random() < 0.6:
                pattern = rng.choice(["(?s:.)(?:{})", "(?:{})[ab]"]).format(pattern)
            flags = [name for name in FLAGS if rng.random() < (0.5 if name == "ascii" else 0.12)]
            texts = ["".join(rng.choices(LETTERS, k=rng.randint(1, 7))) for _ in range(12)]
            cases.append(
                (pattern, flags, [(text, rng.randrange(len(text)) // 2) for text in texts])
            )
        return cases

    def assert_agree(self, cases, excuse=known_difference):
        found = self.differences(cases)
        causes = [compiled(*one[:2]) and excuse(*one[:2]) for one in found]
        print(f"{len(cases)} patterns; differences: {dict(Counter(causes))}", file=sys.stderr)
        self.assertLess(len(found), len(cases) / 200, found[:12])
        found = [one for one, cause in zip(found, causes) if not cause]
        self.assertFalse(found, f"{len(found)} differ:\n" + "\n".join(map(repr, found[:12])))

    def test_random_patterns_for_the_dfa(self):
        self.assert_agree(self.random_cases(1, CASES * 3 // 5, backtracks=False), lambda *_: None)

    def test_random_patterns_that_backtrack(self):
        self.assert_agree(self.random_cases(2, CASES * 2 // 5, backtracks=True))

    def test_refuses_what_python_refuses(self):
        rng = random.Random(3)
        pieces = [
            *"()[]{}\\^$|*+?-,<>=!:#aPix018 ",
            "(?",
            "(?P<n>",
            "(?P=n)",
            "(?(1)",
            r"\N{DIGIT ONE}",
            r"\x4",
            r"\u0041",
        ]
        patterns = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(CASES * 2)]
        subjects = [(text, 0) for text in ("a", "A1", "{1}", "-", "]", "<n>", "x,")]
        # \P and calls such as (?1) are plyx's own.
        patterns = [
            pattern for pattern in patterns if not re.search(r"\\P|\(\?(\d+\)|P>)", pattern)
        ]
        self.assert_agree([(pattern, [], subjects) for pattern in patterns])

    def test_classes_have_pythons_characters(self):
        known = "".join(
            chr(code)
            for code in range(sys.maxunicode + 1)
            if unicodedata.category(chr(code)) not in ("Cn", "Cs", "Co")
        )
        self.write("all.txt", known)
        for letter in "wds":
            self.write(
                "class.plyx", f"t_IN = r'\\{letter}+'\nt_ignore_OUT = r'\\{letter.upper()}+'"
            )
            tokens = self.plyx_json("lex", "class.plyx", "all.txt")
            self.assertEqual([token["text"] for token in tokens], re.findall(rf"\{letter}+", known))

    def test_case_is_ignored_as_in_python(self):
        cased = "".join(
            c for c in map(chr, range(sys.maxunicode + 1)) if c.lower() != c or c.upper() != c
        )
        cases = []
        for character in cased:
            alike = "".join(re.findall("(?i)" + character, cased))
            others = re.sub("(?i)" + character, "", cased)
            # This matches only if plyx parts the characters just as Python does.
            pattern = f"{character}+![^{character}]+!"
            cases.append((pattern, ["ignorecase"], [(f"{alike}!{others}!", 0)]))
        self.assert_agree(cases)
