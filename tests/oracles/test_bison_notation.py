"""The corners of Bison's notation, against Bison, and the files of other tools."""

import re
import subprocess

from oracles import test_bison
from oracles.test_bison import needs_bison

SUM = "%left '+'\n%%\ne : e '+' e | 'n' ;\n"
NOT_LALR = "%%\ns : 'a' x 'c' | 'a' y 'd' | 'b' x 'd' | 'b' y 'c' ;\nx : 'e' ;\ny : 'e' ;\n"
TWO_REDUCTIONS = "%%\ns : x | y ;\nx : 'e' ;\ny : 'e' ;\n"


class BisonNotation(test_bison.CountingTest):
    def bison_accepts(self, path):
        command = ["bison", "-o", self.dir / "parser.c", path]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    @needs_bison
    def test_what_bison_accepts_has_its_counts_and_no_word_of_refusal(self):
        for text in [
            "%token A // see c:\\\n%token B\n%%\ns : A // c:\\\n | B ;",
            "%%\ns : 'a' { // joined \\\n } \n } | 'b' { /\\\n* } *\\\n/ } ;",
            "%no_default_prec\n" + SUM,
            "%no-default-prec\n%default-prec\n" + SUM,
            "%no-default-prec\n" + SUM + "%default_prec;",
            "%define lr.type {ielr}\n" + NOT_LALR,
            '%define lr.type "ielr"\n' + NOT_LALR,
            "%glr-parser\n%define lr.type ielr\n" + NOT_LALR,
            "%define lr.type ielr\n%glr-parser\n" + NOT_LALR,
            "%glr-parser\n%expect 0\n%expect-rr 1\n" + TWO_REDUCTIONS,
            r"%% s : '\?' | '?' | '\x041' | 'A' | '\101' | '\x9' | '\t' | '\u0042' | 'B' ;",
            r"%left '\x9' %% s : s '\t' s | s 'x' s %prec '\x09' | 'n' ;",
            '#line 7 "g.y"\n%token A\n%%\n#line 9\ns : A\n#line 12 "g.y"\n | ;',
            "%%\ns : 'a' { if (1) <% } } | 'b' { { %> x = 1 <<% 2; } ;",
        ]:
            with self.subTest(text):
                path = self.write("g.y", text + "\n")
                self.assertEqual(self.our_counts(path), self.bisons_counts(path))
                self.assertNotIn("Bison refuses", self.plyx("check", path).stderr)

    @needs_bison
    def test_what_bison_refuses_loads_with_a_warning_at_its_place(self):
        for text, place, words in [
            ("%expect 0\n" + TWO_REDUCTIONS, "1:9", "expected 0 reduce/reduce conflicts"),
            ("%glr-parser\n%expect-rr 2\n" + TWO_REDUCTIONS, "2:12", "expected 2 reduce/reduce"),
            ("%lfet '*'\n" + SUM, "1:2", "did you mean %left?"),
            ("%glr_parser\n" + SUM, "1:2", "did you mean %glr-parser?"),
            ("%define lr.type ilr\n" + SUM, "1:17", "none of lalr"),
            ("%define lr.typ ielr\n" + SUM, "1:9", "did you mean lr.type?"),
            ("%define api.pure\n%define api.pure full\n" + SUM, "2:9", "defined twice"),
            ("%%\ns : 'ab' ;", "2:5", "one byte"),
            ("%%\ns : '\\q' ;", "2:5", "no character"),
        ]:
            with self.subTest(text):
                self.assertFalse(self.bison_accepts(self.write("g.y", text + "\n")))
                printed = self.plyx("check", "g.y").stderr
                self.assertRegex(printed, f"g.y:{place}: warning: .*Bison refuses")
                self.assertIn(words, printed)

    def test_each_rule_with_a_mistake_gets_its_error(self):
        self.write("g.y", "%token A ?\n%%\ns : a ? ;\na : A ;\nb : 'x ;\n%%\nlabel: ? ;\n")
        printed = self.plyx("check", "g.y", status=2).stderr
        self.assertEqual(re.findall(r"g.y:(\d+:\d+): error", printed), ["1:10", "3:7", "5:5"])

    def test_a_new_ending_is_for_bison_unless_the_text_is_plyx_notation(self):
        for name in ("g.ypp", "g.y.in"):
            self.write(name, SUM)
            self.assertEqual(self.plyx_json("check", name)[0]["rules"], 3)
        for name in ("g.ypp", "g.y.in", "g.l", "g.ll", "g.lex", "g.g4"):
            self.write(name, "t_A = 'a'\ns : A+\n")
            self.plyx("parse", name, stdin="aa")

    def test_only_a_file_for_configure_may_have_a_gap(self):
        self.write("g.y.in", "@PURE@\n" + SUM)
        self.assertIn("g.y.in:1:1: warning: this is skipped", self.plyx("check", "g.y.in").stderr)
        self.write("g.y", "@PURE@\n" + SUM)
        self.assertIn("g.y:1:1: error", self.plyx("check", "g.y", status=2).stderr)

    def test_a_file_of_another_tool_is_called_what_it_seems_to_be(self):
        antlr = "grammar Sum;\nsum : INT ('+' INT)* ;\nINT : [0-9]+ ;\n"
        lark = '?start: NUMBER ("+" NUMBER)*\n%import common.NUMBER\n'
        for name, text, kind in [
            ("Sum.g", antlr, "an ANTLR grammar"),
            ("sum.txt", antlr, "an ANTLR grammar"),
            ("sum.lark", lark, "a Lark grammar"),
            ("sum.y", lark, "a Lark grammar"),
            ("sum.py", "import ply.lex\n", "a Python program"),
        ]:
            self.write(name, text)
            for command in ("check", "convert"):
                with self.subTest(name, command=command):
                    self.assertIn(kind, self.plyx(command, name, status=2).stderr)
        self.write("sum.txt", SUM)
        self.assertIn("Bison or flex", self.plyx("check", "sum.txt", status=2).stderr)
