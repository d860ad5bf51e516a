"""What `plyx convert` makes of flex's notation, alone and with a grammar."""

import re
import unittest
from pathlib import Path

from flex_oracle import Converting, needs_flex

EXAMPLES = [Path("/usr/share/doc/flex/examples"), Path("/usr/share/doc/bison/examples")]
LAYOUT = r"""/* The head. */
%top{
  #include <stdio.h>
}
%option noyywrap stack  prefix = "yy"
%START INSIDE
%X QUOTE	BLOCK
%e 1000
%pointer
%{
#define SAVE(token) do { yylval = yyleng; return token; } while (0)
static int yylval; /* %% */
%}
  static int depth;
/* A word. */
word    {letter}+
letter  [[:alpha:]]
line-start ^"#"
unused  [
%%
  int unused = 0;
%{
  (void)unused;
%}
{line-start}.*     /* a comment } */
  /* Between
     the rules. */
"if"    |
"else"  return A;
{word}/"("  %{
    SAVE(B);
  %}
{word}  { return (int) C; /* } */ }
\"      BEGIN QUOTE;
<QUOTE>
{
  [^"\n]+$  return(B);
  \"        { BEGIN 0; return '"'; }
  <BLOCK>{
    .   return A;
  }
}
(?x: "{" /* opens
    */ [[:digit:]] {1,2} (?# that is all )
  )     { yy_push_state(BLOCK); }
<BLOCK,INSIDE>"}"  yy_pop_state(); yylineno++;
<*>\n
[0-9]+  {
    if (0) { puts("}"); }
    return C;
}
<QUOTE><<EOF>>  { BEGIN(INITIAL); return C; }
%%
"""


class Notation(Converting):
    @needs_flex
    def test_each_way_to_lay_out_a_file_has_the_tokens_of_flex(self):
        lines = self.convert(LAYOUT)
        self.assertEqual(re.findall(r"s.l:(\d+):\d+: warning", self.warnings), ["48"])
        for comment in ("# The head.", "# A word.", "# Between", "# the rules."):
            self.assertIn(comment, lines)
        self.assertIn("word = letter + '+'", lines)
        self.compile_scanner("s.l", ["A", "B", "C"])
        text = b'# if\nif # else f(x) "a" "b c\nd" {12 x} 3 {123}\n'
        self.assertGreater(self.assert_same_tokens("out.plyx", text), 10)
        self.assertEqual(self.symbols('x "'), ["C", "C"])

    def test_line_ends_and_a_bom_change_nothing(self):
        clean = self.convert(LAYOUT)
        for text in (LAYOUT.replace("\n", "\r\n"), "\ufeff" + LAYOUT, LAYOUT.rstrip("%\n")):
            self.assertEqual(self.convert(text), clean)

    @needs_flex
    def test_what_flex_refuses_gets_an_error_at_its_place(self):
        for text, place, words in [
            ("digit [0-9]\n", "2:1", "the '%%' before the rules"),
            ("digit\n%%\n", "1:6", "expected a pattern"),
            ("a x\na y\n%%\n", "2:1", "defined twice"),
            ("%x A\n%s A\n%%\n", "2:4", "declared twice"),
            ("%option noywrap\n%%\n", "1:9", "did you mean noyywrap?"),
            ("%token A\n%%\n", "1:2", "no such directive"),
            ("%{\nint a;\n%%\n", "1:1", "never closed"),
            ("digit [0-9]\n%%\n{digt}+ ;\n", "3:2", "did you mean 'digit'?"),
            ("a {a}\n%%\n{a} ;\n", "1:4", "by means of itself"),
            ("a [a] /* x */\n%%\n{a}b ;\n", "1:6", "end of its line"),
            ("a x/y\n%%\n{a} ;\n", "1:4", "trailing context"),
            ("%%\n<S>a ;\n", "2:2", "no start condition 'S'"),
            ("%x S\n%%\n<S>{\na ;\n", "3:4", "never closed"),
            ("%%\n[a-z ;\n", "2:1", "class is never closed"),
            ("%%\n[z-a] ;\n", "2:2", "goes downwards"),
            ("%%\n[a-c-e] ;\n", "2:5", "starts no range"),
            ("%%\n[[:word:]] ;\n", "2:2", "no such class"),
            ('%%\n"a ;\n', "2:1", "string is never closed"),
            ("%%\n(a ;\n", "2:1", "never closed"),
            ("%%\na) ;\n", "2:2", "closes no"),
            ("%%\n(a|) ;\n", "2:4", "expected a pattern"),
            ("%%\n*a ;\n", "2:1", "nothing here to repeat"),
            ("%%\na{3,2} ;\n", "2:2", "larger than"),
            ("%%\na{0} ;\n", "2:2", "above 0"),
            ("%option posix-compat\n%%\na{2}+ ;\n", "3:5", "needs parentheses"),
            ("%%\na/b/c ;\n", "2:4", "context already"),
            ("%%\na/b$ ;\n", "2:4", "context already"),
            ("%%\n(?=a)b ;\n", "2:1", "the flags"),
            ("%%\na { return 1;\n", "2:3", "never closed"),
            ("%%\n/* note */\na ;\n", "2:1", "needs a blank"),
            ("%x S\n%%\n<S><<EOF>> ;\n<S><<EOF>> ;\n", "4:4", "rule already"),
        ]:
            with self.subTest(text):
                self.write("s.l", text)
                if "itself" not in words:  # flex never ends on such a definition
                    self.assertFalse(self.flex_accepts("s.l"))
                result = self.plyx("convert", "s.l", status=2)
                self.assertEqual(result.stdout, "")
                self.assertRegex(result.stderr, f"^s.l:{place}: error: .*{re.escape(words)}")

    def test_a_pattern_that_would_be_huge_is_refused(self):
        doubling = "".join(f"d{n + 1} {{d{n}}}{{d{n}}}\n" for n in range(60))
        for text in (
            f"d0 a\n{doubling}%%\n{{d60}} ;\n",
            f"d0 a\n{doubling}%%\n(?i:{{d60}}) ;\n",
            "%%\n" + "(" * 5000 + "a" + ")" * 5000 + " ;\n",
            "%%\na" + "*" * 5000 + " ;\n",
        ):
            self.write("s.l", text)
            self.assertRegex(self.plyx("convert", "s.l", status=2).stderr, "limit|too large")

    @needs_flex
    @unittest.skipUnless(all(map(Path.is_dir, EXAMPLES)), "the examples are not installed")
    def test_the_examples_of_flex_and_bison_convert_if_flex_takes_them(self):
        files = [p for top in EXAMPLES for p in top.rglob("*") if p.suffix in (".l", ".ll", ".lex")]
        self.assertGreater(len(files), 20)
        for file in files:
            with self.subTest(str(file)):
                self.plyx("convert", file, status=0 if self.flex_accepts(file) else 2)

    def test_a_result_that_plyx_cannot_build_is_printed_with_the_reason(self):
        self.write("s.l", "%%\n(a{1000}){1000} return A;\n")
        result = self.plyx("convert", "s.l", status=2)
        self.assertIn("t_A = ", result.stdout)
        self.assertIn("pattern_size", result.stderr)

    def test_the_command_runs_a_scanner_by_any_of_its_endings(self):
        for name in ("s.l", "s.ll", "s.lex"):
            self.write(name, "%%\n[a-z]+ return WORD;\n[-+] return *yytext;\n")
            tokens = self.plyx_json("lex", name, stdin="a + b")
            self.assertEqual([token["symbol"] for token in tokens], ["WORD", "'+'", "WORD"])

    def test_a_depfile_names_the_scanner(self):
        self.write("s.l", "%%\n[a-z]+ return WORD;\n")
        self.plyx("generate", "s.l", "-o", "s.cpp", "--depfile", "s.d")
        self.assertIn(f"{self.dir.resolve()}/s.l", (self.dir / "s.d").read_text().split())


class Defaults(Converting):
    def test_a_byte_that_no_rule_takes_is_dropped_only_where_flex_goes_on_in_silence(self):
        for head, tail, status in [
            ("", "", 0),
            ("%option nodefault\n", "", 1),
            ("", '. yyerror("illegal");\n', 1),
        ]:
            self.convert(f"{head}%%\na return A;\n{tail}")
            self.assertEqual(self.symbols("a?a", status), ["A", "A"])

    def test_the_end_of_the_input_does_what_it_does_in_flex(self):
        self.convert(
            "%x Q C\n%s I\n%%\nq yy_push_state(Q);\nc BEGIN(C);\ni yy_push_state(I);\n"
            '<C><<EOF>> { yyerror("open"); yyterminate(); }\n<Q><<EOF>> BEGIN(INITIAL);\n'
            "<INITIAL><<EOF>> return LAST;\n"
        )
        for text, symbols in {"": ["LAST"], "q": ["LAST"]}.items():
            self.assertEqual(self.symbols(text), symbols)
        self.assertIn("error: open", self.plyx("lex", "out.plyx", stdin="c", status=1).stderr)
        self.assertRegex(self.warnings, "s.l:9:10: warning: .* ends in a pushed state")


class Pairs(Converting):
    GRAMMAR = (
        '%define api.token.prefix {T_}\n%token IF "if" DO NAME\n%%\n'
        "/* The whole. */\ns : IF NAME // the first\n  | DO '+' ;\n"
    )
    NAME = "[a-z]+ return T_NAME;\n"
    KEYWORDS = '"if" return T_IF;\ndo return T_DO;\n[+] return *yytext;\n'

    def test_a_keyword_rule_becomes_a_quoted_terminal(self):
        lines = self.convert(f"%option caseless\n%%\n{self.KEYWORDS}{self.NAME}", self.GRAMMAR)
        self.assertEqual(lines[-3:], ["# The whole.", "s : 'if' NAME  # the first", "  | 'do' '+'"])
        self.assertEqual(self.warnings + self.findings, "")
        self.plyx("parse", "out.plyx", stdin="IF iffy")
        self.assertIn(
            "expected 'if' or 'do'", self.plyx("parse", "out.plyx", stdin="x", status=1).stderr
        )

    def test_a_keyword_that_an_earlier_rule_hides_stays_hidden(self):
        self.convert(f"%%\n{self.NAME}{self.KEYWORDS}", self.GRAMMAR)
        self.assertEqual(self.symbols("if +"), ["NAME", "'+'"])

    def test_a_token_that_the_grammar_lacks_is_named(self):
        self.convert(f"%%\nelse return T_ELSE;\n{self.KEYWORDS}{self.NAME}", self.GRAMMAR)
        self.assertIn("the grammar has no token T_ELSE", self.warnings)

    def test_a_rule_may_take_the_end_token_or_leave_it(self):
        grammar = "%token END 0\n%%\nall : line | all line ;\nline : 'a' ';' | 'a' END ;\n"
        self.convert("%%\n[a;] return *yytext;\n<<EOF>> return END;\n", grammar)
        for text in ("a;a", "a;a;"):
            self.plyx("parse", "out.plyx", stdin=text)

    def test_without_a_scanner_an_alias_that_spells_its_token_gives_a_rule(self):
        self.write(
            "g.y",
            '%token AS "as" EQ "==" NUM "number"\n%token <s> PATH "path"\n%%\ns : NUM AS EQ PATH ;',
        )
        result = self.plyx("convert", "g.y")
        self.assertIn("%tokens NUM PATH", result.stdout)
        self.assertIn("g.y:1:8: warning: 1 alias word is taken", result.stderr)
        self.write("g.plyx", result.stdout + "t_NUM = '[0-9]'\nt_PATH = '[a-z]+'\n")
        self.plyx("parse", "g.plyx", stdin="1as==ask")
        self.assertIn("expected 'as'", self.plyx("parse", "g.plyx", stdin="1==", status=1).stderr)
