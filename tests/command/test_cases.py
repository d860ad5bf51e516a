"""`plyx test`."""

from support import ROOT, ProgramTest

LINES = "t_LINE = '.+'\nt_BREAK = '\\n'\n%keep s\ns : (LINE | BREAK)*\n"


class CasesTest(ProgramTest):
    def run_cases(self, cases, *flags, grammar=LINES, status=0):
        self.write("g.plyx", grammar)
        self.write("a.cases", cases)
        return self.plyx("test", "g.plyx", "a.cases", *flags, status=status)

    def updated(self, cases, *flags, **options):
        """The file after an update, which must then pass."""
        self.run_cases(cases, "--update", *flags, **options)
        self.plyx("test", "g.plyx", "a.cases", *flags)
        return (self.dir / "a.cases").read_bytes().decode()

    def test_the_example_languages_pass_their_cases(self):
        for name in ("lua", "sqlite", "hcl", "go"):
            stem = ROOT / "examples/languages" / name
            output = self.plyx("test", f"{stem}.plyx", f"{stem}.cases").stdout
            self.assertRegex(output, r"^\d+ cases, 0 failed; (\d+) of \1 alternatives reached\n$")

    def test_an_update_changes_only_what_is_expected(self):
        before = (
            "# note\n\n=== one\na \n---\nold\n  WORD 'a'\n\n\n=== none\n---\n"
            "=== two\nb\n\n---\n=== new\nc"
        )
        after = (
            "# note\n\n=== one\na \n---\ns\n  LINE 'a '\n\n\n=== none\n---\ns\n"
            "=== two\nb\n\n---\ns\n  LINE 'b'\n  BREAK '\\n'\n=== new\nc\n---\ns\n  LINE 'c'"
        )
        self.assertEqual(self.updated(before), after)
        self.assertEqual(
            self.updated("\ufeff" + before.replace("\n", "\r\n")),
            "\ufeff" + after.replace("\n", "\r\n"),
        )

    def test_a_longer_fence_lets_an_input_hold_fences(self):
        text = self.updated("==== t\n---\n=== x\n----\n")
        self.assertIn("LINE '---'\n  BREAK '\\n'\n  LINE '=== x'", text)

    def test_new_cases_with_fences_of_any_length_stay_apart(self):
        text = self.updated("=== a\nx\n==== b\ny\n=== c\nz")
        self.assertEqual(text.count("LINE"), 3)

    def test_a_failure_shows_the_lines_near_it_and_leaves_the_file(self):
        cases = self.updated("=== t\n" + "\n".join("abcdefgh")).replace("'e'", "'x'")
        self.assertEqual(
            self.run_cases(cases, status=1).stdout,
            "a.cases:1: failed: t\n  ...\n     BREAK '\\n'\n     LINE 'd'\n     BREAK '\\n'\n"
            "  -  LINE 'x'\n  +  LINE 'e'\n     BREAK '\\n'\n     LINE 'f'\n     BREAK '\\n'\n  ...\n"
            "1 case, 1 failed; 1 of 1 alternative reached\n",
        )
        self.assertEqual((self.dir / "a.cases").read_text(), cases)
        self.assertIn("expects nothing yet", self.run_cases("=== t\na", status=1).stdout)

    def test_a_repaired_case_has_its_errors_and_its_tree(self):
        text = self.updated("=== t\na", "--repair", grammar="s : 'a' 'b'")
        self.assertRegex(text, r"(?s)---\ninput:1:2: error: .*\ns\n  'a'\n  'b' \(invented\)$")

    def test_an_unclear_file_is_refused_and_no_file_is_updated(self):
        self.write("good.cases", "=== t\na")
        for cases, message in [
            ("", "a.cases:1:1: error: the file has no case"),
            ("== t\na", "a.cases:1:1: error: this is in no case"),
            ("=== t\na\n---\nb\n---\ns", "a.cases:5:1: error: this case has a second `---`"),
        ]:
            self.write("g.plyx", LINES)
            self.write("a.cases", cases)
            result = self.plyx("test", "g.plyx", "good.cases", "a.cases", "--update", status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual((self.dir / "good.cases").read_text(), "=== t\na")

    def test_an_update_names_a_line_that_it_did_not_write_and_changes_nothing(self):
        tree = "=== t\na\n---\ns\n  LINE 'a'\n"
        error = "=== t\na\n---\ninput:1:1: error: no\n    a\n    ^\n"
        self.write("g.plyx", LINES)
        self.write("good.cases", "=== t\na")
        for cases, line in [
            (tree + "\n# about the next\n=== u\nb\n", 7),
            (tree + "\n== u\nb\n", 7),
            (tree + "===u\nb\n", 6),
            (tree + "  # why\n", 6),
            (tree + "s\n", 6),
            (tree.replace("'a'", "'a'  # why"), 5),
            (error + "  # why\n", 7),
            (error + "\nremember this\n", 8),
            ("=== t\ntitle\n---\nbody\n", 4),
            ("=== t\ntitle\n---\nkey: value\n", 4),
            ("=== t\ntitle\n---\nbox\n  pen\n", 4),
            ("=== t\ntitle\n---\n\nprint 'hello'\n", 5),
        ]:
            with self.subTest(cases):
                self.write("a.cases", cases)
                result = self.plyx("test", "g.plyx", "good.cases", "a.cases", "--update", status=2)
                self.assertIn(f"a.cases:{line}:1: error: --update would delete", result.stderr)
                self.assertEqual((self.dir / "a.cases").read_text(), cases)
                self.assertEqual((self.dir / "good.cases").read_text(), "=== t\na")

    def test_an_update_replaces_whatever_it_wrote_for_another_grammar(self):
        grammar = (
            "%algorithm glr\nt_ignore = ' \\n'\nt_S = '\"[^\"]*\"'\ns : two<e> (',' | S)* | deep\n"
            "two<X> : X@first ': '?\ne : e '+' e | 'x'\ndeep : '(' deep ')' | '.'\n"
        )
        deep = "(" * 110 + "." + ")" * 110
        inputs = ["x+x+x", 'x: , "it\'s"', "x +\n\n", "x ? x", "", deep]
        cases = "".join(f"=== t\n{text}\n" for text in inputs)
        for flags in ([], ["--raw"], ["--repair"]):
            with self.subTest(flags):
                written = self.updated(cases, *flags, grammar=grammar)
                self.assertEqual(self.updated(written), self.updated(cases))

    def test_it_names_the_written_alternatives_that_no_case_reaches(self):
        grammar = (
            "s : e | two<'a'> op* | two<'b'> '!'?\ne : e '+' e | n | 'y'\nn : 'x'\n"
            "two<X> : X X\n  | X '-'\n%inline op\nop : '*'\n  | '/'\n"
        )
        for algorithm in ("lalr", "glr"):
            cases = "=== a\nx+x+x\n=== b\naa*\n=== c\nbb"
            flags = ("--update", "--algorithm", algorithm)
            output = self.run_cases(cases, *flags, grammar=grammar).stdout
            missed = [line.split(":")[1] for line in output.split("\n") if "no case" in line]
            self.assertEqual(missed, ["2", "5", "8"], output)
            self.assertIn("8 of 11 alternatives", output)
