"""The `plyx` command's arguments, its limits, and what `check` and `report` make of mistakes."""

import re

from support import ROOT, ProgramTest, WorkTest

WORDS = "t_WORD = '[a-z]+'\nt_ignore = ' '\ns : WORD*\n"
SUMS = "%algorithm glr\ne : e '+' e | 'n'\n"


class ArgumentTest(ProgramTest):
    def test_a_file_may_have_any_name(self):
        self.write("g.plyx", WORDS)
        self.write("id", "wrong")
        for name in ["[id]", "[id,id]", "[]", "[[id]]", "{}", "++", "check", "\x01id"]:
            with self.subTest(name):
                self.write(name, "right")
                for command in [["lex", "g.plyx"], ["parse", "g.plyx"], ["parse", "g.plyx", name]]:
                    printed = self.plyx(*command, name).stdout
                    self.assertEqual(printed.count("right"), len(command) - 1)
                self.write(name, WORDS)
                self.plyx("check", name)

    def test_every_word_after_two_dashes_is_a_file(self):
        self.write("g.plyx", WORDS)
        for name in ["first", "--json", "--"]:
            self.write(name, "right")
        printed = self.plyx("parse", "g.plyx", "first", "--", "--json", "--").stdout
        self.assertEqual(printed.count("'right'"), 3)

    def test_a_word_too_many_is_named_as_it_was_typed(self):
        self.assertIn(" [x]\n", self.plyx("check", "g.plyx", "[x]", status=2).stderr)

    def test_the_grammar_may_be_standard_input(self):
        (checked,) = self.plyx_json("check", "-", stdin="e : e '+' e | 'n'")
        self.assertEqual([one["file"] for one in checked["diagnostics"]], ["<stdin>"])
        self.assertIn("'ab'", self.plyx("parse", "-", self.write("in", "ab"), stdin=WORDS).stdout)
        self.plyx("report", "-", "-o", "g.txt", stdin=WORDS)
        self.assertIn("t_WORD", (self.dir / "g.txt").read_text())
        self.assertIn("both", self.plyx("parse", "-", stdin=WORDS, status=2).stderr)


class LimitTest(ProgramTest):
    def test_an_error_names_the_option_that_raises_its_limit(self):
        for name, grammar, text, status in [
            ("pattern_size", "t_A = 'a{50}'\ns : A", "a" * 50, 2),
            ("dfa_states", "t_A = 'a{50}'\ns : A", "a" * 50, 2),
            ("lr_states", "s : 'a' 'b' 'c'", "abc", 2),
            ("expansions", "%inline o  s : o 'e'  o : 'a' | 'b' | 'c'", "ae", 2),
            ("max_glr_steps", SUMS, "+".join("n" * 60), 1),
        ]:
            with self.subTest(name):
                call = ["parse", self.write("g.plyx", grammar), "--quiet", "--limit"]
                result = self.plyx(*call, f"{name}=1", stdin=text, status=status)
                self.assertIn(f"`--limit {name}=N` raises the limit", result.stderr)
                self.plyx(*call, f"{name}=100000000", stdin=text)

    def test_a_limit_goes_past_its_default(self):
        self.write("g.plyx", WORDS)
        for command in ["lex", "parse"]:
            call = [command, "--limit", "max_errors=500", "--limit", "lr_states=99", "g.plyx"]
            errors = self.plyx(*call, stdin="a b c d ? " * 300, status=1).stderr
            self.assertEqual(errors.count("illegal character"), 300)

    def test_the_limits_of_printing_and_of_examples_are_heeded(self):
        call = ["parse", self.write("g.plyx", SUMS), "--limit", "max_repeats=1"]
        self.assertIn("max_repeats=N", self.plyx(*call, stdin="n+n+n+n+n", status=1).stderr)
        self.write("g.plyx", "s : a 'x' p | b 'x' p  a : 'n'  b : 'n'  p : 'i'")
        for steps, is_found in [(1, False), (100_000, True)]:
            call = ["check", "g.plyx", "--examples", "--limit", f"max_steps={steps}"]
            self.assertEqual(self.plyx_json(*call)[0]["conflicts"][0]["ambiguous"], is_found)

    def test_the_command_has_each_limit_of_the_library(self):
        def header(name):
            return (ROOT / "include/plyx" / name).read_text()

        members = re.search(r"(?s)struct BuildLimits \{.*?\};", header("settings.hpp"))[0]
        names = re.findall(r"std::size_t (\w+) =", members)
        for name in ["options.hpp", "report.hpp", "tree.hpp"]:
            names += re.findall(r"std::size_t (max_\w+) =", header(name))
        self.assertGreater(len(names), 8)
        self.plyx("check", "-", *(f"--limit={name}=1000" for name in names), stdin=WORDS)

    def test_a_wrong_limit_is_refused(self):
        self.write("g.plyx", WORDS)
        for value in ["", "=", "=0", "=-1", "=1e6", "=" + "9" * 30]:
            result = self.plyx("check", "g.plyx", "--limit", "lr_states" + value, status=2)
            self.assertIn("lr_states=N", result.stderr)
        self.assertIn("dfa_states", self.plyx("check", "g.plyx", "--limit=dfa=1", status=2).stderr)


class MistakeTest(ProgramTest):
    def diagnostics(self, text, status=2):
        return self.plyx_json("check", "-", stdin=text, status=status)[0]["diagnostics"]

    def test_a_diagnostic_has_the_end_of_its_span(self):
        def span(text, status):
            (one,) = self.diagnostics(text, status)
            return one["line"], one["column"], one["end_line"], one["end_column"]

        self.assertEqual(span("s : 'é' missing", 2), (1, 9, 1, 16))
        self.assertEqual(span("e : e\r\n  '+' e | 'n'", 0), (1, 5, 2, 8))
        self.assertEqual(span("s : A\nt_A = '\\t(' + 'b'", 2), (2, 7, 2, 7))

    def test_every_mistake_of_notation_is_listed_once(self):
        lines = [
            "a : ( 'x'",
            "b : 'y' )",
            "  | 'z'",
            "%lfet '+'",
            "digit = 5",
            "t_N = digit + '+'",
            "c : 'fine'",
            "t_A = 'a' -> explode",
            "d : 'open",
            "t_B = '''never closed",
            "e : )",
        ]
        found = self.diagnostics("\n".join(lines))
        self.assertEqual([one["line"] for one in found], [2, 2, 4, 5, 8, 9, 10])
        self.assertEqual(len(self.diagnostics("a : )\n" * 500)), 100)

    def test_a_file_that_cannot_be_read_is_a_diagnostic_too(self):
        (checked,) = self.plyx_json("check", "missing.plyx", status=2)
        self.assertEqual([one["code"] for one in checked["diagnostics"]], ["file"])

    def test_a_wrong_expect_fails_after_the_report_is_written(self):
        self.write("g.plyx", "%expect 0\ne : e '+' e | 'n'")
        message = "expected 0 shift/reduce conflicts"
        for name, part in [("g.html", message), ("g.txt", message), ("g.dot", "conflict on")]:
            self.assertIn(message, self.plyx("report", "g.plyx", "-o", name, status=2).stderr)
            self.assertIn(part, (self.dir / name).read_text())


class ReportWorkTest(WorkTest):
    def test_a_report_on_ten_times_the_statements_takes_ten_times_the_work(self):
        def work(count):
            text = "t_NAME = '[A-Z]+'\nprogram : statement*\n"
            for i in range(count):
                text += f"statement : s{i}\ns{i} : 'k{i}' NAME ';'\n"
            return self.instructions("plyx", "report", self.write("g.plyx", text), "-o", "g.html")

        start, small, large = (work(count) for count in (1, 100, 1000))
        self.assertLess(large - start, 13 * (small - start))
