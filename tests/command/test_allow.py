"""`%allow` knows the warnings of every stage."""

import re

from support import ROOT, ProgramTest


def codes_in_sources():
    """The converters' warnings are of files that can hold no `%allow`."""
    for path in ROOT.glob("src/**/*.cpp"):
        if path.parent.name not in ("convert", "flex"):
            yield from re.findall(r'\.warning\([^";]*"([a-z-]+)"', path.read_text())


class Allow(ProgramTest):
    def test_each_code_in_the_sources_can_be_allowed(self):
        codes = set(codes_in_sources()) - {"allow"}
        self.assertGreater(len(codes), 10)
        lines = [f"%allow {code}\n" for code in sorted(codes)]
        grammar = self.write("g.plyx", "".join(lines) + "s : 'a'")
        self.assertNotIn("warning", self.plyx("check", grammar).stderr)

    def test_each_stage_names_the_symbols_of_its_warnings(self):
        for rules, code, names in [
            ("t_A = '[a-z]+'\nt_B = 'b'\ns : A B", "shadowed", ["t_B", "B"]),
            ("t_ignore = '[ ]+'\ns : 'a'", "ignore", ["t_ignore"]),
            ("e : e '+' e | 'a'", "shift-reduce", ["e", "'+'"]),
            ("s : e<'a'>\ne<X> : e<X> '+' e<X> | X", "shift-reduce", ["e"]),
            ("%left '+'\ns : 'a' '+'", "unused-precedence", ["'+'"]),
            ("s : 'a' | t\nt : t 'b'", "no-sentence", ["t"]),
            ("%allow reduce-reduce\ns : 'a' | t<'a'>\nt<X> : X", "never-reduced", ["t"]),
        ]:
            for name in ["other", *names]:
                with self.subTest(f"{code} {name}"):
                    grammar = self.write("g.plyx", f"%allow {code} {name}\n{rules}")
                    errors = self.plyx("check", grammar).stderr
                    self.assertEqual("warning" in errors, name == "other", errors)


class StateWithNoExit(ProgramTest):
    def warnings(self, rest):
        self.write("g.plyx", f"%state note exclusive\nt_note_ignore_text = '[a-z]'\n{rest}")
        return self.plyx("check", "g.plyx").stderr

    def test_check_warns_of_a_lexer_state_that_is_entered_and_never_left(self):
        for move in ("begin", "push"):
            opener = f"t_ignore_open = '<' -> {move}(note)\n"
            self.assertIn("'note' has no way out: t_ignore_open enters it", self.warnings(opener))
            self.assertEqual(self.warnings(opener + "%allow no-exit note"), "")
            self.assertEqual(self.warnings(opener + "t_note_END = '>' -> begin(INITIAL)"), "")
