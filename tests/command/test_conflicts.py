"""`plyx check` on conflicts: the causes that it names, and that its cures work."""

import re
import shutil
import subprocess
import unittest

from support import SHARED, ProgramTest, needs_shared

OPERATORS = "e : e '+' e | e '*' e | '-' e | e '\\'' e | 'n'\n"
DANGLING = "s : 'if' s\n  | 'if' s 'else' s\n  | 'x'\n"
MERGED = "s : 'p' a 'x' | 'p' b 'y' | 'q' a 'y' | 'q' b 'x' ;\na : 'n' ;\nb : 'n' ;\n"


class ConflictTest(ProgramTest):
    def check(self, text, *options, name="g.plyx"):
        return self.plyx_json("check", self.write(name, text).name, *options)[0]

    def cured(self, text, name="g.plyx"):
        """The grammar after doing just what the only cure says."""
        notes = [
            note for one in self.check(text, name=name)["diagnostics"] for note in one["notes"]
        ]
        (cure,) = [note for note in notes if note.startswith("cure:")]
        if ending := re.search(r"end `(.+?)` with `(%prec \w+)`", cure):
            text = text.replace(ending[1], f"{ending[1]} {ending[2]}", 1)
        lines = re.findall(r"`(%(?!prec )[^`]+)`", cure)
        self.assertTrue(lines, cure)
        return "\n".join([*lines, text])

    @unittest.skipUnless(shutil.which("bison"), "Bison is missing")
    def test_bison_accepts_the_cures_of_a_bison_file(self):
        for rules in [
            "e : e '+' e | e \"<<\" e | e '\\'' e | 'n' ;",
            "s : 'i' s | 'i' s 'e' s | 'x' ;",
            MERGED,
        ]:
            with self.subTest(rules):
                self.write("g.y", self.cured(f"%%\n{rules}\n", "g.y"))
                result = subprocess.run(
                    ["bison", "g.y"], cwd=self.dir, capture_output=True, text=True, check=True
                )
                self.assertEqual(result.stderr, "")

    def test_conflicts_with_one_cause_are_shown_once(self):
        result = self.check(OPERATORS)
        self.assertEqual((len(result["conflicts"]), len(result["diagnostics"])), (12, 1))
        shown = self.plyx("check", "g.plyx", "--examples")
        self.assertEqual(shown.stdout.count("example with two derivations"), 1)
        self.assertEqual(shown.stderr, "")

    def test_json_has_an_example_only_when_asked(self):
        self.assertNotIn("example", self.check(DANGLING)["conflicts"][0])
        (conflict,) = self.check(DANGLING, "--examples")["conflicts"]
        self.assertEqual(conflict["example"], ["'if'", "'if'", "s", "•", "'else'", "s"])
        self.assertEqual((conflict["ambiguous"], conflict["cause"]), (True, "dangling-else"))

    def test_cached_tables_give_the_same_examples(self):
        self.write("g.plyx", MERGED + "a : a '+' a")
        env = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
        built, cached = (self.plyx_json("check", "g.plyx", "--examples", env=env)[0] for _ in "12")
        self.assertEqual((built.pop("origin"), cached.pop("origin")), ("built", "cache"))
        self.assertEqual(built, cached)

    def test_a_wrong_expect_fails_after_the_examples(self):
        self.write("g.plyx", "%expect 0\n" + DANGLING)
        result = self.plyx("check", "g.plyx", "--examples", status=2)
        self.assertIn("'if' 'if' s • 'else' s", result.stdout)
        self.assertIn("expected 0 shift/reduce conflicts", result.stderr)

    def test_a_control_character_does_not_reach_the_terminal(self):
        self.write("g.plyx", r"e : e '\x1b' e | 'n'")
        shown = self.plyx("check", "g.plyx", "--examples").stdout
        self.assertIn(r"e • '\x1b' e", shown)
        self.assertNotIn("\x1b", shown)

    @needs_shared
    def test_a_large_grammar_with_no_precedence_gets_all_its_examples(self):
        text = (SHARED / "grammars" / "php.y").read_text()
        text = re.sub(r"(?m)^%(left|right|nonassoc|precedence)\b", "%token", text)
        conflicts = self.check(text, "--examples", name="php.y")["conflicts"]
        self.assertGreater(len(conflicts), 1000)
        for conflict in conflicts:
            example = conflict["example"]
            self.assertEqual(example[example.index("•") + 1], conflict["token"])
        # The steps run short before the last conflicts of a cause, but not before its first.
        self.assertEqual(
            {one["notes"][-1] for one in conflicts if one["ambiguous"]},
            {one["notes"][-1] for one in conflicts},
        )
