"""How ply2plyx finds rules, what it translates, and how it fails."""

import importlib.util
import json
import os
import shutil
import sys
import textwrap
import unittest
from pathlib import Path

from support import BIN, ProgramTest

PLY = importlib.util.find_spec("ply")

LEXER = r"""
from ply import lex
tokens = ['A', 'B']
t_A = 'a'
t_B = 'b'
"""
GRAMMAR = """
from ply import yacc
def p_one(p):
    'one : A'
def p_two(p):
    'two : B one'
"""


@unittest.skipUnless(PLY, "PLY is not installed")
class Ply2plyxTest(ProgramTest):
    runs_under_sanitizers = False  # It tests Python code.

    def write(self, name, content):
        return super().write(name, textwrap.dedent(content))

    def ply2plyx(self, *arguments, status=0):
        command = [sys.executable, BIN / "ply2plyx", *arguments]
        return self.run_program(*command, stdin="typed\n", status=status)

    def convert(self, *arguments):
        """Returns the lines of a file that plyx accepts, and keeps the notes."""
        result = self.ply2plyx(*arguments)
        self.notes = result.stderr
        super().write("out.plyx", result.stdout)
        self.plyx("check", "out.plyx")
        return result.stdout.splitlines()


class FindingRules(Ply2plyxTest):
    def test_the_module_stops_once_both_are_built_and_writes_no_file(self):
        build = "print('hello')\nlex.lex(optimize=1)\nyacc.yacc(start='two')\nopen('ran', 'w')\n"
        self.write("m.py", LEXER + GRAMMAR + build)
        lines = self.convert("m")
        self.assertIn("%start two", lines)
        self.assertEqual(self.notes, "hello\n")
        self.assertEqual(sorted(os.listdir(self.dir)), ["m.py", "out.plyx"])

    def test_a_loop_that_reads_input_finds_none(self):
        self.write("m.py", LEXER + "lex.lex()\nwhile True: print(input())\n")
        self.assertIn("t_A = r'a'", self.convert("m.py"))
        self.assertNotIn("typed", self.notes)

    def test_options_override_what_is_found(self):
        self.write("m.py", LEXER + GRAMMAR + "import re\nlex.lex(reflags=re.I | re.S)\n")
        self.assertIn("%flags dotall ignorecase", self.convert("m.py"))
        lines = self.convert("m.py", "--start", "two", "--flags", "ascii,verbose")
        self.assertLessEqual({"%start two", "%flags ascii verbose"}, set(lines))

    def test_two_modules_keep_their_flags_in_either_order(self):
        self.write("words.py", LEXER + "lex.lex(reflags=0)\n")
        self.write("rules.py", "from words import tokens\n" + GRAMMAR + "yacc.yacc()\n")
        for modules in (["words.py", "rules.py"], ["rules", "words"]):
            self.assertLessEqual({"%flags", "one : A"}, set(self.convert(*modules)))

    def test_a_path_in_a_package_with_its_own_copy_of_ply(self):
        shutil.copytree(Path(PLY.origin).parent, self.dir / "pkg/vendored")
        self.write("pkg/__init__.py", "")
        source = LEXER + GRAMMAR + "lex.lex()\nyacc.yacc(start='two')\n"
        self.write("pkg/m.py", source.replace("from ply", "from .vendored"))
        self.assertIn("%start two", self.convert("pkg/m.py"))

    def test_a_class_that_needs_arguments_is_read_with_what_it_inherits(self):
        self.write(
            "m.py",
            """
            class Base:
                tokens = ['ID', 'IF']
                words = {'if': 'IF'}
                def t_ID(self, t):
                    '[a-z]+'
                    t.type = self.words.get(t.value, 'ID')
                    return t
            class Derived(Base):
                def __init__(self, needed): pass
                def p_s(self, p): 's : IF ID'
            """,
        )
        self.assertLessEqual(
            {"s : IF ID", "t_ID = r'[a-z]+' -> keywords(IF='if')"}, set(self.convert("m:Derived"))
        )

    def test_a_named_function_is_called(self):
        body = textwrap.indent(LEXER + GRAMMAR + "lex.lex()\nyacc.yacc(start='two')\n", "    ")
        self.write("m.py", "def make():" + body)
        self.assertIn("%start two", self.convert("m:make"))

    def test_a_factory_method_is_found_and_called(self):
        body = LEXER + GRAMMAR + "return lex.lex(reflags=0), yacc.yacc(start='two')\n"
        for head in ("def make(self):", "@staticmethod\n    def make():"):
            self.write("m.py", f"class C:\n    {head}" + textwrap.indent(body, " " * 8))
            for target in ("m", "m:C", "m:C.make"):
                with self.subTest(head, target=target):
                    self.assertLessEqual({"%start two", "%flags"}, set(self.convert(target)))

    def test_a_package_may_use_its_parser_while_it_is_imported(self):
        (self.dir / "pkg").mkdir()
        self.write("pkg/__init__.py", "from .rules import parser\na, b = parser.parse('a')\n")
        action = "def p_all(p):\n    'all : one'\n    p[0] = (1, 2)\n"
        build = "lex.lex()\nparser = yacc.yacc(start='all')\n"
        self.write("pkg/rules.py", LEXER + GRAMMAR + action + build)
        for target in ("pkg", "pkg.rules", "pkg/rules.py"):
            self.assertIn("%start all", self.convert(target))
        self.assertEqual(sorted(os.listdir(self.dir / "pkg")), ["__init__.py", "rules.py"])

    def test_a_filter_of_tokens_is_listed(self):
        wrappers = """
            class Passing:
                def token(self): return self.lexer.token()
            class Filter:
                def token(self): return self.queue.pop() if self.queue else self.lexer.token()
            def parse(parser, text): return parser.parse(text, tokenfunc=next_token)
            """
        self.write("m.py", LEXER + textwrap.dedent(wrappers))
        self.convert("m.py")
        self.assertRegex(self.notes, r"m.py:10: Filter.token is not translated")
        self.assertRegex(self.notes, r"m.py:11: tokenfunc=next_token is not translated")
        self.assertNotIn("Passing", self.notes)

    def test_a_rule_that_needs_a_crlf_gets_a_note_on_how_to_keep_it(self):
        self.write("m.py", "tokens = ['CRLF', 'NL']\nt_CRLF = r'\\r\\n'\nt_NL = r'x\\r?\\n'\n")
        self.convert("m.py")
        self.assertRegex(self.notes, r"^[^\n]*t_CRLF needs a CRLF.*--verbatim.*\n$")

    def test_a_result_that_plyx_refuses_is_printed_with_the_reason(self):
        self.write("m.py", LEXER + "def p_s(p): 's : A missing'\n")
        result = self.ply2plyx("m.py", status=2)
        self.assertIn("s : A missing", result.stdout)
        self.assertRegex(result.stderr, "plyx refuses the result: line .*'missing' is used but")

    def test_names_that_plyx_cannot_spell_are_renamed_without_a_clash(self):
        self.write(
            "m.py",
            r'''
            tokens = ['3D', '_3D']
            t_3D = 'a'
            t__3D = 'b'
            def p_s(p):
                """s- : 3D _3D '|' "'" '\\\\' """
            ''',
        )
        self.assertIn(r"""s_ : _3D_ _3D '|' "'" '\\'""", self.convert("m.py"))
        self.assertIn("3D is renamed _3D_", self.notes)

    def test_a_python_without_ply_hands_over_to_one_that_has_it(self):
        self.write("m.py", LEXER)
        path = {"PATH": str(Path(sys.executable).parent)}
        self.run_program(sys.executable, "-m", "venv", "--without-pip", "bare")
        result = self.run_program(self.dir / "bare/bin/python3", BIN / "ply2plyx", "m", env=path)
        self.assertIn("t_A = r'a'", result.stdout)

    def test_a_quoted_terminal_that_is_no_literal_gets_no_token(self):
        self.write("m.py", LEXER + "def p_s(p): 's : A \"+\" B'\n")
        self.assertIn("%tokens '+'", self.convert("m.py"))

    def test_each_failure_is_one_line_and_status_2(self):
        self.write("empty.py", "x = 1\n")
        self.write("broken.py", "x = 1\nraise ValueError('two\\nlines')\n")
        self.write("leaves.py", "raise SystemExit(0)\n")
        self.write("refused.py", LEXER + "t_C = 'c'\nlex.lex()\n")
        self.write("docstring.py", "def p_s(p): 's A'\n")
        self.write("good.py", LEXER + GRAMMAR)
        self.write("sly.py", "class Lexer: pass\n")
        self.write("newer.py", "from sly import Lexer\nclass L(Lexer): A = 'a'\n")
        self.write("factory.py", "class C:\n    def make(self, flags): return lex.lex()\n")
        for arguments, message in {
            "empty.py": "no t_ or p_ rules in empty.py",
            "broken.py": "ValueError: two lines (broken.py:2)",
            "leaves": "cannot load leaves: SystemExit",
            "newer.py": "written for SLY",
            "factory:C": "C.make needs arguments: write a function that calls it",
            "factory:C.build": "C has no method 'build'",
            "missing.py": "there is no file missing.py",
            "no_such_module": "No module named 'no_such_module'",
            "empty:Lexer": "empty does not define 'Lexer'",
            "refused.py": "Rule 't_C' defined for an unspecified token C",
            "docstring.py": "docstring.py:1: p_s: expected 'name : symbols', not 's A'",
            "good.py --start three": "the start symbol 'three' has no rule",
        }.items():
            with self.subTest(arguments):
                result = self.ply2plyx(*arguments.split(), status=2)
                self.assertEqual(result.stdout, "")
                [line] = result.stderr.splitlines()
                self.assertIn(message, line)


class TokenFunctions(Ply2plyxTest):
    def assert_same_tokens(self, source, text, arguments=""):
        """Converts a lexer with nothing left out, and runs both on the text."""
        self.write("m.py", f"from ply import lex\n{textwrap.dedent(source)}\nlex.lex({arguments})")
        self.convert("m.py")
        self.assertEqual(self.notes, "")
        script = (
            "import m, json, sys; from ply import lex; lex.input(sys.stdin.read());"
            "print(json.dumps([[t.type, t.value] for t in lex.lexer]))"
        )
        expected = json.loads(self.run_program(sys.executable, "-Bc", script, stdin=text).stdout)
        tokens = self.plyx_json("lex", "out.plyx", stdin=text)
        self.assertEqual([[t["symbol"].strip("'"), t["text"]] for t in tokens], expected)

    def test_each_form_of_a_reserved_word_table(self):
        for body in [
            "t.type = table.get(t.value, 'ID')",
            "t.type = table.get(t.value, t.type)",
            "t.type = table.get(t.value.lower(), 'NAME')",
            "if t.value in table: t.type = table[t.value]",
            "if t.value.lower() in table.keys(): t.type = table[t.value.lower()]",
            "if t.value in {'IF', 'DO'}: t.type = t.value",
            "if t.value.upper() in ('IF', 'DO'): t.type = t.value.upper()",
            "if t.value == 'if': t.type = 'IF'\nelif t.value in table: t.type = 'DO'",
            "if t.value in table: t.type = table.get(t.value)\nelse: t.type = 'NAME'",
            "if t.value in ('IF', 'DO'): t.type = t.value.upper(); return t",
            "if t.value not in table: return t\nt.type = table[t.value]",
            "word = t.value.lower()\nif word in table: t.type = table[word]",
            "kind = table.get(t.value)\nif kind is not None: t.type = kind",
            "t.type = table.get(t.value) or 'NAME'",
            "t.type = 'IF' if t.value == 'if' or t.value == 'when' else 'ID'",
            "try: t.type = table[t.value]\nexcept KeyError: pass",
            "if t.value == 'IF': t.type = 'NAME'\nelif t.value.lower() == 'if': t.type = 'IF'",
        ]:
            with self.subTest(body):
                source = (
                    "tokens = ['ID', 'NAME', 'IF', 'DO']\nt_ignore = ' '\n"
                    "table = {'if': 'IF', 'when': 'IF', 'Do': 'DO'}\n"
                    "def t_ID(t):\n" + textwrap.indent(f"'[A-Za-z]+'\n{body}\nreturn t", "    ")
                )
                self.assert_same_tokens(source, "if IF If when do Do DO iff x")

    def test_states_types_and_dropped_tokens(self):
        source = r"""
            tokens = ['WORD', 'TEXT', 'QUOTE', 'BANG']
            literals = '{};'
            states = [('text', 'exclusive'), ('tight', 'inclusive'), ('loose', 'inclusive')]
            t_ignore = ' '
            t_tight_ignore = ''
            t_tight_TEXT = r'\ '
            t_loose_TEXT = '[0-9]'
            t_WORD = '[a-z]+'
            t_text_TEXT = '[^"{!]+'
            t_line_ignore_comment = r'\#.*'
            @lex.TOKEN('"')
            def t_text(tok):
                tok.lexer.begin('text')
            def t_text_QUOTE(t):
                '"'
                t.lexer.begin('INITIAL')
                return t
            def t_ANY_open(t):
                r'\{'
                t.type = '{'
                t.lexer.push_state('tight')
                return t
            def t_tight_loose_close(t):
                r'\}'
                t.lexer.pop_state()
                return None
            def t_ignore_kept(t):
                '!'
                t.type = 'BANG'
                t.lexer.push_state('loose')
                return t
            def t_newline(t):
                r'\n+'
                t.lexer.lineno += len(t.value)
            """
        self.assert_same_tokens(source, 'a "b; {c d;} e" ! 1 f } # g\n\n{ h }')

    def test_rules_keep_their_order_and_patterns_their_text(self):
        source = r'''
            import sys
            tokens = ['Z', 'A', 'QUOTES', 'LAID_OUT', 'TAB']
            t_Z = '[ab]'
            t_A = '[bc]'
            t_QUOTES = "\'\'\'|\"\"\"|é|\\\\"
            t_TAB = '[\t\n\0]'
            t_LAID_OUT = r"""x  # a comment
                y
            """
            '''
        for arguments in ("", "module=sys.modules[__name__]"):
            self.assert_same_tokens(source, "abc'''\"\"\"é\\\t\nxy", arguments)

    def test_without_the_verbose_flag_a_space_is_a_space(self):
        self.assert_same_tokens("tokens = ['A']\nt_A = 'a #b'", "a #b", "reflags=0")

    def test_any_other_body_is_listed_and_keeps_what_is_certain(self):
        for body, actions in [
            ("t.value = int(t.value); return t", "emit"),
            ("seen.append(1)", "discard"),
            ("print(t); t.lexer.begin('INITIAL')", "begin(INITIAL), discard"),
            ("t.lexer.lineno += count(t); return t", "emit"),
            ("t.value = t.value[1:-1]; t.type = 'B'; return t", "type(B)"),
            ("t.type = {'a': 'B'}.get(t.value.strip(), 'A'); return t", "emit"),
            ("t.type = t.value; return t", "emit"),
            ("t.type = {'a': 'B'}[t.value]; return t", "keywords(B='a')"),
            ("return other(t)", "emit"),
        ]:
            with self.subTest(body):
                self.write("m.py", f"tokens = ['A', 'B']\ndef t_A(t): 'a'; {body}\n")
                lines = self.convert("m.py")
                comment = lines[lines.index(f"t_A = r'a' -> {actions}") - 1]
                self.assertTrue(comment.startswith("# Not translated: t_A (m.py:2)"), comment)
                self.assertIn(f"t_A is not translated: {body.split(';')[0]}", self.notes)

    def test_a_rule_fails_where_its_function_reports_an_error_or_a_guess_could_lose_text(self):
        for body, message in [
            ("if flag: t.lexer.begin('INITIAL')", "not translated"),
            ("if t.value == 'rem': return None\nreturn t", "not translated"),
            ("raise SyntaxError(t.value)", "reports an error here"),
            ("errors.append(t)", "reports an error here"),
            ("report_error('bad', t)", "reports an error here"),
        ]:
            with self.subTest(body):
                function = "def t_A(t):\n" + textwrap.indent(f"'[a-z]+'\n{body}", "    ")
                self.write("m.py", f"tokens = ['A']\n{function}")
                self.write("m.plyx", "\n".join(self.convert("m.py")))
                errors = self.plyx("lex", "m.plyx", stdin="abc", status=1).stderr
                self.assertRegex(errors, rf"1:1: error: .*{message} \(m.py:2\)")

    def test_an_input_fails_where_it_ends_in_a_state_that_has_an_eof_function(self):
        for enter, leave in [
            ("push_state('note')", "pop_state()"),
            ("begin('note')", "begin('INITIAL')"),
        ]:
            with self.subTest(enter):
                self.write(
                    "m.py",
                    f"""\
                    def t_note_eof(t): raise SyntaxError('open note')
                    tokens, states, t_A = ['A'], [('note', 'inclusive')], 'a'
                    def t_open(t): '<'; t.lexer.{enter}
                    def t_note_close(t): '>'; t.lexer.{leave}
                    """,
                )
                self.convert("m.py")
                self.plyx("lex", "out.plyx", stdin="a<a>a")
                errors = self.plyx("lex", "out.plyx", stdin="a<a", status=1).stderr
                self.assertIn("t_note_eof is not translated (m.py:1)", errors)

    def test_a_choice_that_the_text_does_not_decide_is_not_made(self):
        for body, actions, listed in [
            (
                "if t.value == 'if': t.type = 'B'\nelse: t.value = 1\nreturn t",
                "keywords(B='if')",
                "t.value = 1",
            ),
            ("t.type = t.value.upper()\nreturn t", "keywords_nocase(B='B')", "t.type ="),
            ("if flag: t.type = 'B'\nreturn t", "emit", "if flag:"),
            ("if t.value in empty: t.type = 'B'\nreturn t", "emit", "if t.value in empty:"),
            ("if t.value in grown: t.type = 'B'\nreturn t", "emit", "if t.value in grown:"),
            ("for c in t.value: print(c)\nt.type = 'B'\nreturn t", "type(B)", "for c in t.value:"),
        ]:
            with self.subTest(body):
                self.write(
                    "m.py",
                    "tokens = ['A', 'B']\nflag, empty, grown = True, set(), {'int'}\n"
                    "def p_s(p):\n    's : A B'\n    grown.add(p[1])\n"
                    "def t_A(t):\n" + textwrap.indent(f"'[a-z]+'\n{body}", "    "),
                )
                self.assertIn(f"t_A = r'[a-z]+' -> {actions}", self.convert("m.py"))
                self.assertIn(f"t_A is not translated: {listed}", self.notes)

    def test_names_that_mean_more_to_plyx_than_to_ply(self):
        source = """
            tokens = ['git_ignore', 'ignore_B', 'a_ignore_c', 'LONG', 'X']
            t_LONG = 'xyy(?:z)'
            t_git_ignore = 'xy+'
            t_X = 'x'
            t_ignore_x_ignore = 'd'
            def t_ignore_B(t):
                'b'
                return t
            def t_a_ignore_c(t):
                'c'
                return t
            def t_blank_ignore(t):
                '[ ]'
            """
        self.assert_same_tokens(source, "xyyz xyy x d b c")

    def test_the_input_may_end_in_a_pushed_state(self):
        source = """
            tokens = ['A']
            states = [('inner', 'inclusive')]
            def t_A(t):
                'a'
                t.lexer.push_state('inner')
                return t
            def t_inner_B(t): 'b'
            """
        self.assert_same_tokens(source, "aba")
