"""Reading and converting `.g4` files. `oracles/test_antlr.py` compares the results with ANTLR's."""

import re

from support import ProgramTest

LEXER = """\
/** The tokens. */
lexer grammar L;
import Words;
options { caseInsensitive = true; }
tokens { TEXT }
channels { NOTES }
IF : 'if' ;
OPEN : '"' -> more, pushMode(STRING) ;
NOTE : '#' ~[\\n]* -> channel(NOTES) ;  // to the end of the line
BLANK : [ \\n]+ -> skip ;
mode STRING;
CLOSE : '"' -> type(TEXT), popMode ;
INSIDE : . -> more ;
"""
WORDS = """\
lexer grammar Words;
IF : 'never' ;
// A name has only letters.
WORD : LETTER+ ;
fragment LETTER : [a-z] ;
"""
PARSER = """\
parser grammar P;
options { tokenVocab = L; }
// One entry.
entry : 'if' key=WORD values+=TEXT* # Entry_  // the usual one
      | ~IF                         # Other
      ;
file : entry+ EOF ;
"""


class AntlrTest(ProgramTest):
    def tokens(self, rules: str, text: str) -> list[str]:
        self.write("G.g4", f"lexer grammar G;\n{rules}\nREST : . ;")
        found = self.plyx_json("lex", "G.g4", stdin=text)
        return [f"{token['symbol']}:{token['text']}" for token in found]

    def write_halves(self) -> None:
        for name, text in {"L": LEXER, "Words": WORDS, "P": PARSER}.items():
            self.write(f"{name}.g4", text)

    def test_a_parser_finds_its_lexer_and_that_its_imports(self) -> None:
        self.write_halves()
        tree = self.plyx("parse", "P.g4", "--raw", stdin='IF Key "a #b" # note\n never').stdout
        self.assertEqual(
            tree.splitlines(),
            ["file", "  Entry_", "    IF 'IF'", "    key: WORD 'Key'"]
            + ["    values: TEXT '\"a #b\"'", "  Other", "    WORD 'never'"],
        )

    def test_the_two_halves_convert_alike_in_any_order(self) -> None:
        self.write_halves()
        text = self.plyx("convert", "P.g4").stdout
        self.assertEqual(self.plyx("convert", "L.g4", "P.g4").stdout, text)
        self.assertEqual(self.plyx("convert", "P.g4", "L.g4").stdout, text)
        self.assertIn("%start file\n", text)
        self.assertIn("%start entry\n", self.plyx("convert", "P.g4", "--start", "entry").stdout)

    def test_each_comment_stays_with_its_rule(self) -> None:
        self.write_halves()
        text = self.plyx("convert", "P.g4").stdout
        for part in (
            "# The tokens.\n",
            "-> discard  # to the end of the line\n",
            "LETTER = '[a-z]'\n",
            "# A name has only letters.\nt_WORD = LETTER + '+'\n",
            "# One entry.\nentry\n",
            "-> Entry_  # the usual one\n",
        ):
            self.assertIn(part, text)

    def test_line_ends_and_a_byte_order_mark_change_nothing(self) -> None:
        self.write_halves()
        text = self.plyx("convert", "P.g4").stdout
        for line_end in ("\r\n", "\r"):
            for name, content in {"L": LEXER, "P": PARSER}.items():
                self.write(f"{name}.g4", "\ufeff" + content.rstrip().replace("\n", line_end))
            self.assertEqual(self.plyx("convert", "P.g4").stdout, text)

    def test_escapes_sets_and_properties(self) -> None:
        rules = r"""
            FACE : '\uD83D\uDE00' '\u{1F600}' ;
            SIGNS : [\]\-^[&&'\\]+ ;
            GREEK : [\p{InGreek_and_Coptic}]+ ;
            OTHER : ~('a'..'y' | [\p{Lu}] | ' ')+ '.*' ;
        """
        self.assertEqual(
            self.tokens(rules, "😀😀 ]-^[&'\\ αβ z1.*"),
            ["FACE:😀😀", "REST: ", "SIGNS:]-^[&'\\", "REST: ", "GREEK:αβ", "REST: ", "OTHER:z1.*"],
        )

    def test_case_is_ignored_only_where_antlr_ignores_it(self) -> None:
        rules = r"""options { caseInsensitive = true; }
            EXACT options { caseInsensitive = false; } : 'x' ;
            WIDE : [\u0100-\uFFFFq] ;
            UPPER : [\p{Lu}] ;
            WORD : 'ab' ;
        """
        self.assertEqual(
            self.tokens(rules, "xXkQaB"), ["EXACT:x", "UPPER:X", "REST:k", "WIDE:Q", "WORD:aB"]
        )

    def test_a_token_can_nest_to_any_depth(self) -> None:
        nested = "(*" * 500 + "*)" * 500
        rules = "NOTE : '(*' (NOTE | .)*? '*)' ;"
        self.assertEqual(self.tokens(rules, nested + "*)"), [f"NOTE:{nested}", "REST:*", "REST:)"])

    def test_names_that_plyx_reserves_are_kept_apart(self) -> None:
        self.write(
            "G.g4", "grammar G; s : error ANY_X ; error : A_ignore ; ANY_X : 'x' ; A_ignore : 'a' ;"
        )
        tree = self.plyx("parse", "G.g4", "--raw", stdin="ax").stdout
        self.assertEqual(tree, "s\n  error_\n    A_ignore 'a'\n  ANY_X 'x'\n")

    def test_code_that_could_change_the_parse_stops_the_build_until_its_line_is_deleted(
        self,
    ) -> None:
        for rules in (
            "s : {ready()}? A ; A : 'a' ;",
            "s : A ; A : 'a' {setType(B);} ;",
            "s : A {_input.consume();} ; A : 'a' ;",
            "s : A {return _localctx;} A? ; A : 'a' ;",
            "s : (A {if (n++ > 1) break;})* ; A : 'a' ;",
            "options { superClass = Base; } s : A {note();} ; A : 'a' ;",
            "@lexer::members { Token nextToken() { return next(); } } s : A ; A : 'a' ;",
        ):
            with self.subTest(rules):
                self.write("G.g4", f"grammar G;\n{rules}")
                self.assertRegex(self.plyx("check", "G.g4", status=2).stderr, r"G.g4:2:\d+: error")
                text = self.plyx("convert", "G.g4").stdout
                self.write("G.plyx", text)
                self.plyx("check", "G.plyx", status=2)
                self.write("G.plyx", re.sub(r"(?m)^%todo.*", "", text))
                self.plyx("parse", "G.plyx", stdin="a")

    def test_other_code_is_listed_and_kept_as_a_comment(self) -> None:
        rule = 's[int n] returns [int v] locals [int i]\n@init {$v = 0;} : A {print("}");} ;'
        self.write("G.g4", f"grammar G;\n@header {{import x;}}\n{rule} A : 'a' ;")
        self.assertEqual(self.plyx("check", "G.g4").stderr.count("is left out"), 6)
        self.assertIn('#   {print("}");}\n', self.plyx("convert", "G.g4").stdout)
        self.plyx("parse", "G.g4", stdin="a")
        self.write("top.plyx", "%include 'G.g4'")
        self.assertIn("`plyx convert` makes one", self.plyx("check", "top.plyx", status=2).stderr)
        self.write("G.g4", "grammar G;\n@lexer::members {int n() { return 1; }} s : A ; A : 'a' ;")
        self.plyx("parse", "G.g4", stdin="a")

    def test_a_damaged_file_gets_an_error_with_its_place(self) -> None:
        for rules, error in {
            "s : A": "2:6: error: expected a symbol, '|' or ';'",
            "s : (A ;": "2:8: error: expected a symbol, '|' or ')'",
            "s : t ;": "2:5: error: t is used but never defined",
            "s : A ; s : A ;": "2:9: error: 's' is defined twice",
            "A : 'a ;": "2:5: error: this string is never closed",
            "A : [z-a] ;": "2:6: error: this range is empty",
            "A : '\\q' ;": "2:6: error: ANTLR 4 has no such escape",
            "A : '\\u12' ;": "2:6: error: expected \\uXXXX",
            "A : 'a' -> hide ;": "2:12: error: the commands are",
            "A : 'a' -> mode(M) ;": "2:17: error: there is no mode",
            "A : ~'ab' ;": "2:6: error: in a lexer rule, `~` takes only",
            "s : {x ;": "2:5: error: this code is never closed",
            "/* s : A ;": "2:1: error: this comment is never closed",
            "import Missing; s : A ;": "2:8: error: cannot include 'Missing.g4'",
            "s : " + "(" * 10_000: "2:105: error: groups nest deeper",
        }.items():
            with self.subTest(rules[:40]):
                self.write("G.g4", f"grammar G;\n{rules}")
                self.assertIn(f"G.g4:{error}", self.plyx("check", "G.g4", status=2).stderr)
