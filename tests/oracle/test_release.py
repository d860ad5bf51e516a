"""The commands, flags and stored files of release 0.1, which every later one must take."""

import re
import shutil

from support import ROOT, ProgramTest

VERSION = re.search(r"format_version = (\d+)", (ROOT / "src/tables/table_set.hpp").read_text())[1]
TABLE_FLAGS = ["--algorithm", "ielr", "--start", "tasks", "--no-cache"]


class FirstRelease(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/fixtures/0.1", self.dir, dirs_exist_ok=True)

    def test_its_grammar_gives_the_same_tree_with_its_cache(self):
        env = {"PLYX_CACHE_DIR": "cache"}
        (checked,) = self.plyx_json("check", "tasks.plyx", env=env)
        self.assertEqual(checked["origin"], "cache" if VERSION == "1" else "built")
        tree = self.plyx("parse", "tasks.plyx", "tasks.txt", env=env).stdout
        self.assertEqual(tree, (self.dir / "tasks.tree.txt").read_text())

    def test_each_command_takes_its_flags(self):
        for command, printed in [
            ("lex tasks.plyx tasks.txt", "LexToken("),
            ("lex tasks.plyx tasks.txt --json", '{"symbol":"TASK"'),
            ("parse tasks.plyx tasks.txt --json --raw", '{"symbol":"tasks"'),
            ("parse tasks.plyx tasks.txt --dot --repair", "digraph"),
            ("check tasks.plyx --json --examples", '{"rules":'),
        ]:
            self.assertTrue(self.plyx(*command.split(), *TABLE_FLAGS).stdout.startswith(printed))
        self.assertEqual(self.plyx("parse", "tasks.plyx", "tasks.txt", "--quiet").stdout, "")
        for command, name in [("generate", "out.cpp")] + [
            ("report", f"out.{kind}") for kind in ("html", "txt", "dot")
        ]:
            self.plyx(command, "tasks.plyx", "-o", name, *TABLE_FLAGS)
            self.assertTrue((self.dir / name).stat().st_size)
        self.plyx("generate", "tasks.plyx", "--output", "out.cpp", "--name", "named")
        self.assertIn("named_spec", (self.dir / "out.hpp").read_text())
        self.assertIn("%start lines", self.plyx("convert", "sum.y").stdout)
        self.assertIn(
            "0 files", self.plyx("cache", "--clear", env={"PLYX_CACHE_DIR": "cache"}).stdout
        )
        self.assertRegex(self.plyx("--version").stdout, r"^plyx \d")
        self.assertIn("Usage", self.plyx("--help").stdout)

    def test_ply2plyx_takes_its_flags(self):
        self.write(
            "m.py",
            "tokens = ['A']\nt_A = 'a'\ndef p_s(p):\n    's : t'\ndef p_t(p):\n    't : A'\n",
        )
        converted = self.run_program(
            "ply2plyx", "m.py", "--start", "t", "--flags", "ignorecase"
        ).stdout
        self.assertIn("%start t", converted)
        self.assertIn("%flags ignorecase", converted)
