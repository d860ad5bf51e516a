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
        for arguments, message in {
            "empty.py": "no t_ or p_ rules in empty.py",
            "broken.py": "ValueError: two lines (broken.py:2)",
            "leaves": "cannot load leaves: SystemExit",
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

    def test_any_other_body_is_named_in_the_file_and_on_standard_error(self):
        for body in [
            "t.value = int(t.value); return t",
            "print(t); t.lexer.begin('INITIAL')",
            "t.lexer.lineno += count(t); return t",
            "t.type = {'a': 'B'}.get(t.value.strip(), 'A'); return t",
            "t.type = t.value; return t",
            "return other(t)",
        ]:
            with self.subTest(body):
                self.write("m.py", f"tokens = ['A', 'B']\ndef t_A(t): 'a'; {body}\n")
                lines = self.convert("m.py")
                comment = lines[lines.index("t_A = r'a' -> emit") - 1]
                self.assertTrue(comment.startswith("# Not translated: t_A (m.py:2)"), comment)
                self.assertIn(f"t_A is not translated: {body.split(';')[0]}", self.notes)
