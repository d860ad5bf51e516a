"""`plyx parse --repair`."""

import unittest

import lua_mutants
from support import ProgramTest, needs_shared

STATEMENTS = r"""
t_ignore = ' \n'
t_NAME = '[a-z]+'
program : statement*
statement : NAME '=' NAME ';'
"""


class Command(ProgramTest):
    def test_the_message_ends_in_the_edit_and_the_tree_marks_it(self):
        grammar = self.write("statements.plyx", STATEMENTS)
        result = self.plyx("parse", grammar, "--repair", "--json", stdin="a = b c = d;", status=1)
        self.assertEqual(
            result.stderr.splitlines()[0],
            "<stdin>:1:7: error: unexpected NAME 'c', expected ';'; inserted ';'",
        )
        self.assertIn(
            """{"symbol":"';'","text":"","offset":5,"line":1,"column":6,"invented":true}""",
            result.stdout,
        )


@needs_shared
@unittest.skipUnless(lua_mutants.FILES, "lua-penlight is not installed")
class RealLua(ProgramTest):
    def test_correct_files_parse_as_they_do_without_repair(self):
        lua = lua_mutants.Lua(self.dir)
        plain = lua.parse(lua_mutants.FILES, "--json")
        self.assertEqual((plain.returncode, plain.stderr), (0, ""))
        self.assertTrue(lua.parse(lua_mutants.FILES, "--json", "--repair").stdout == plain.stdout)

    def test_one_wrong_token_is_repaired_and_reported_once(self):
        for algorithm, count in [("lalr", 300), ("glr", 100)]:
            with self.subTest(algorithm):
                lua = lua_mutants.Lua(self.dir, "--algorithm", algorithm)
                score = lua.score(lua.broken_mutants(count))
                self.assertGreaterEqual(score["repaired"], 0.99)
                self.assertLessEqual(score["diagnostics"], 1.2)
