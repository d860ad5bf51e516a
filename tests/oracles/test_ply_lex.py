"""Lexers against PLY itself: random rule sets, and those of pycparser and phply."""

import random
import re
import subprocess
import types
import unittest
from pathlib import Path

from support import ProgramTest

try:
    from phply import phplex
    from ply import lex
    from pycparser.c_lexer import CLexer
except ImportError as error:
    raise unittest.SkipTest(str(error)) from error

PATTERNS = [
    r"a",
    r"b",
    r"ab",
    r"a+",
    r"[ab]+",
    r"a|ab",
    r"ab|a",
    r"(?:ab)+",
    r"a*b",
    r"[^a]",
    r"\w+",
    r"\d+",
    r"b\b",
    r"c(?=a)",
    r"c(?!b)a?",
    r"a.*?c",
    r".",
    r"(?<=a)b",
    r"(?=ab)\w",
    r"[a-c]{2,3}",
    r"c+$",
    r"^a",
    r"\s+",
    r"é+",
    r"1+c?",
    r"(?:b|bc)c?",
    r"c(?=\w*1)",
]


def token_function(pattern, action, argument, line):
    def function(t):
        if action == "begin":
            t.lexer.begin(argument)
        return None if action == "discard" else t

    function.__doc__ = pattern
    function.__code__ = function.__code__.replace(co_firstlineno=line)
    return function


def random_lexer(rng):
    """The same rules as a PLY module and as a .plyx file."""
    states = [(name, rng.choice(["exclusive", "inclusive"])) for name in ("p", "q")]
    literals = rng.choice(["", "c", "1!"])
    module = types.SimpleNamespace(__file__=__file__, states=states, literals=literals, tokens=[])
    lines = [f"%state {name} {kind}" for name, kind in states] + [f"%literals {literals!r}"]
    for prefix in ("", "p_", "q_"):
        setattr(module, f"t_{prefix}error", lambda t: t.lexer.skip(1))
        if rng.random() < 0.5:
            setattr(module, f"t_{prefix}ignore", rng.choice([" ", " \n", "", "b"]))
            lines.append(f"t_{prefix}ignore = {getattr(module, f't_{prefix}ignore')!r}")
    prefixes = ["", "p_", "q_"] + rng.choices(
        ["", "", "p_", "ANY_", "p_q_", "INITIAL_q_"], k=rng.randrange(8)
    )
    rules = []
    for number, prefix in enumerate(prefixes):
        action = rng.choice(["", "", "", "ignore_", "emit", "discard", "begin", "begin"])
        rules.append((f"t_{prefix}{action if action == 'ignore_' else ''}T{number}", action))
        module.tokens.append(f"T{number}")
    # PLY takes string rules of one length in the order of their names.
    for line, (name, action) in enumerate(sorted(rules), 1):
        pattern, state = rng.choice(PATTERNS), rng.choice(["INITIAL", "p", "q"])
        is_function = action not in ("", "ignore_")
        setattr(
            module, name, token_function(pattern, action, state, line) if is_function else pattern
        )
        arrow = (
            f" -> begin({state})" if action == "begin" else f" -> {action}" if is_function else ""
        )
        lines.append(f"{name} = {pattern!r}{arrow}")
    return lex.lex(module=module, reflags=0, errorlog=lex.NullLogger()), "\n".join(lines)


class RecordingPattern:
    """Stands in for one of PLY's master patterns, and notes each try."""

    def __init__(self, pattern, names, lexer, tries):
        self.pattern, self.names, self.lexer, self.tries = pattern, names, lexer, tries

    def match(self, text, at):
        found = self.pattern.match(text, at)
        self.tries.append(
            (self.lexer.lexstate, at, found and (self.names[found.lastindex][1], at, found.end()))
        )
        return found


class PlyLexTest(ProgramTest):
    def test_random_rules_with_states_give_plys_tokens(self):
        rng = random.Random(1)
        for case in range(150):
            lexer, grammar = random_lexer(rng)
            # Some are long enough for the scanner's batches.
            text = "".join(rng.choices("aaabbcc1 \né!", k=20_000 if case % 15 == 0 else 200))
            lexer.input(text)
            expected = [(t.type, t.value) for t in lexer]
            self.write("lexer.plyx", grammar)
            tokens = self.plyx_json("lex", "lexer.plyx", stdin=text, status=None)
            self.assertTrue(
                [(t["symbol"].strip("'"), t["text"]) for t in tokens] == expected, grammar
            )

    def compare_with(self, lexer, owner, texts):
        """Returns plyx's warnings about the rules."""
        head = ["%compat ply"] + [f"%state {name} {kind}" for name, kind in owner.states]
        rules = []
        for name in dir(owner):
            rule = getattr(owner, name) if name.startswith("t_") else None
            if rule is None or name.endswith("_error"):
                continue
            pattern = getattr(rule, "regex", rule.__doc__) if callable(rule) else rule
            line = rule.__code__.co_firstlineno if callable(rule) else 0
            rules.append(
                {"name": name, "pattern": pattern, "is_function": callable(rule), "line": line}
            )

        tries = []
        for patterns in lexer.lexstatere.values():
            patterns[:] = [
                (RecordingPattern(pattern, names, lexer, tries), names)
                for pattern, names in patterns
            ]
        inputs, expected = [], []
        for text in texts:
            tries.clear()
            lexer.input(text)
            lexer.begin("INITIAL")
            for _ in lexer:
                pass
            script = [
                [found[1], [state, at]]
                for (_, _, found), (state, at, _) in zip(tries, tries[1:])
                if found
            ]
            inputs.append({"text": text, "script": script})
            expected.append([list(found) for _, _, found in tries if found])

        rules.sort(key=lambda rule: rule["line"])
        [answer] = self.probe([{"head": "\n".join(head), "rules": rules, "inputs": inputs}])
        self.assertNotIn("refused", answer)
        self.assertGreater(sum(map(len, expected)), 10_000)
        for ours, theirs in zip(answer["matches"], expected, strict=True):
            self.assertEqual(
                next((pair for pair in zip(ours, theirs) if pair[0] != pair[1]), None), None
            )
            self.assertEqual(len(ours), len(theirs))
        return answer["warnings"]

    def test_pycparsers_rules_give_plys_tokens_on_c_headers(self):
        owner = CLexer(lambda *_: None, lambda: None, lambda: None, lambda _: False)
        owner.build()
        includes = "".join(
            f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "math", "signal")
        )
        texts = [
            subprocess.run(
                ["cc", "-E", "-"], input=includes, capture_output=True, text=True, check=True
            ).stdout
        ]
        texts += [Path("/usr/include", name).read_text() for name in ("elf.h", "math.h", "ctype.h")]
        warnings = self.compare_with(
            owner.lexer, owner, [re.sub(r"[^\0-~]", "?", text) for text in texts]
        )
        self.assertEqual(warnings, [])

    def test_phplys_rules_give_plys_tokens_on_pear(self):
        paths = sorted(Path("/usr/share/php/PEAR").glob("*.php"))[:12]
        if not paths:
            self.skipTest("php-pear is not installed")
        texts = [re.sub(r"[^\0-~]", "?", path.read_text(errors="replace")) for path in paths]
        warnings = self.compare_with(phplex.full_lexer.clone(), phplex, texts)
        self.assertEqual(warnings, [])
