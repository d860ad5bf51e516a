"""A Bison grammar means the same after `plyx convert`."""

import csv
import unittest
from pathlib import Path

from support import SHARED, ProgramTest, needs_shared

GRAMMARS = SHARED / "grammars"
BISON_EXAMPLES = Path("/usr/share/doc/bison/examples")


class Convert(ProgramTest):
    def counts(self, grammar, *options):
        [found] = self.plyx_json("check", grammar, *options)
        return [found[name] for name in ("rules", "states", "shift_reduce", "reduce_reduce")]

    def convert_file(self, file):
        result = self.plyx("convert", file)
        self.write("g.plyx", result.stdout)
        return result

    def convert(self, text):
        """Returns the lines of the result, which has the counts of the original."""
        self.write("g.y", text)
        result = self.convert_file("g.y")
        self.assertEqual(self.counts("g.plyx"), self.counts("g.y"))
        self.warnings = result.stderr
        return result.stdout.splitlines()

    def assert_has(self, lines, *expected):
        self.assertEqual([line for line in lines if line in expected], list(expected), lines)

    @needs_shared
    def test_real_grammars_keep_the_counts_that_bison_gives(self):
        rows = list(
            csv.DictReader((GRAMMARS / "expected.tsv").read_text().splitlines(), delimiter="\t")
        )
        self.assertTrue(rows)
        for row in rows:
            self.convert_file(GRAMMARS / f"{row['name']}.y")
            for algorithm in ("lalr", "ielr"):
                with self.subTest(row["name"], algorithm=algorithm):
                    columns = ["rules", *(f"{algorithm}_{n}" for n in ("states", "sr", "rr"))]
                    expected = [int(row[column]) for column in columns]
                    self.assertEqual(self.counts("g.plyx", "--algorithm", algorithm), expected)

    @unittest.skipUnless(BISON_EXAMPLES.is_dir(), "Bison's examples are not installed")
    def test_the_examples_of_bison_keep_their_counts(self):
        files = sorted(BISON_EXAMPLES.glob("c*/**/*.y*"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(str(file)):
                self.convert_file(file)
                self.assertEqual(self.counts("g.plyx"), self.counts(file))

    def test_declarations_have_their_twins(self):
        lines = self.convert(
            """
            %glr-parser
            %expect 0
            %token <n> NUM 300 "number" PLUS "+" END 0 "end of file"
            %left "+" '-'
            %precedence NEG
            %start e
            %%
            e : e "+" e | e '-' e %dprec 2 | '-' e %prec NEG | "number" | '\\'' "=>" '\\n' ;
            """
        )
        self.assert_has(
            lines,
            "%tokens NUM PLUS NEG",
            "%display NUM 'number'",
            "%left PLUS '-'",
            "%precedence NEG",
            "%start e",
            "%algorithm glr",
            "%expect 0",
            "e : e PLUS e",
            "  | e '-' e %priority 2",
            "  | '-' e %prec NEG",
            """  | "'" '=>' '\\n'""",
        )
        self.assertEqual(self.warnings, "")

    def test_a_marker_stands_before_its_rule_and_so_wins_the_same_conflicts(self):
        lines = self.convert("%%\ns : {a} 'x' {b} | none 'x' 'y' ; none : ; s_action1 : 'z' ;")
        self.assert_has(lines, "%start s", "s_action1_ : %empty", "s : s_action1_ 'x'")
        self.plyx("parse", "g.plyx", stdin="x")

    def test_names_are_renamed_without_a_clash(self):
        lines = self.convert("""%token a.b a_b .c d- e-f\n%%\na-. : a.b a_b .c d- e-f "x" 'x' ;""")
        self.assert_has(lines, "# a.b is renamed a_b_.", "a__ : a_b_ a_b _c d_ e-f _x_ 'x'")

    def test_a_rule_with_no_precedence_gets_none(self):
        for head, modifier in (("%no-default-prec", ""), ("%token NONE", "%prec NONE")):
            lines = self.convert(f"{head}\n%left '+'\n%%\ne : e '+' e {modifier} | 'n' {modifier};")
            self.assert_has(lines, "e : e '+' e %prec error", "  | 'n'")
            self.assertEqual(self.counts("g.plyx")[2], 1)

    def test_the_end_token_in_a_rule_becomes_a_terminal_with_a_warning(self):
        lines = self.convert("%token EOF 0\n%%\ns : 'a' EOF ;")
        self.assert_has(lines, "%tokens END", "s : 'a' END")
        self.assertIn("g.y:3:9: warning: a rule cannot name the end of the input", self.warnings)

    def test_an_invalid_file_gives_its_place_and_no_output(self):
        for text, message in {
            "%%\ns : t ;": "g.y:2:5: error: 't' is used but never defined",
            "%%\ns : { ;": "g.y:2:5: error: this '{' is never closed",
            "%token A\n%%\n": "error: there are no rules",
        }.items():
            self.write("g.y", text)
            result = self.plyx("convert", "g.y", status=2)
            self.assertEqual(result.stdout, "")
            self.assertIn(message, result.stderr)
