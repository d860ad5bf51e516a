"""The programs that use repair and trivia, run as a user runs them."""

import json
import re
import unittest
from pathlib import Path

from support import ROOT, ProgramTest

LUA = ROOT / "examples" / "languages" / "lua.plyx"
PENLIGHT = sorted(Path("/usr/share/lua/5.1/pl").glob("*.lua"))


def leaves(node):
    if "text" in node:
        return [node]
    return [leaf for child in node["children"] for leaf in leaves(child)]


class MendingTest(ProgramTest):
    def trees(self, *arguments, status=0):
        printed = self.plyx("parse", LUA, "--trivia", "--json", *arguments, status=status).stdout
        return [json.loads(line) for line in printed.splitlines()]

    def test_php_reports_every_error_and_runs_nothing(self):
        path = self.write("bad.php", '<?php\necho "a";\necho (1;\n$x = = 2;\necho 3 4;\n')
        result = self.run_program("php", "--run", path, status=1)
        self.assertEqual(re.findall(r":(\d+):\d+: error", result.stderr), ["3", "4", "5"])
        self.assertEqual(result.stdout, "")

    def test_json_leaves_spell_a_broken_file(self):
        text = "-- note\r\nx = (1 @\r\n"
        path = self.write("bad.lua", "")
        path.write_bytes(text.encode())
        (tree,) = self.trees(path, "--repair", "--verbatim", status=1)
        self.assertEqual("".join(leaf["text"] for leaf in leaves(tree)), text)
        trivia = {leaf["symbol"] for leaf in leaves(tree) if leaf.get("trivia")}
        self.assertEqual(trivia, {"ignore_COMMENT", "$ignored", "$illegal"})

    def test_luafmt_indents(self):
        path = self.write("a.lua", "if a   then -- why\nf(1 , {\n2})\n\n\n\n      else b() end")
        self.assertEqual(
            self.run_program("luafmt", path).stdout,
            "if a then -- why\n    f(1, {\n        2})\n\nelse b() end\n",
        )

    @unittest.skipUnless(PENLIGHT, "lua-penlight is not installed")
    def test_luafmt_keeps_tokens_and_comments_and_then_changes_nothing(self):
        once = [
            self.write(path.name, self.run_program("luafmt", path).stdout) for path in PENLIGHT[::4]
        ]
        twice = self.run_program("luafmt", *once).stdout
        self.assertEqual(twice, "".join(path.read_text() for path in once))
        before, after = (
            [
                leaf["text"]
                for tree in trees
                for leaf in leaves(tree)
                if leaf["symbol"] != "$ignored"
            ]
            for trees in (self.trees(*PENLIGHT[::4]), self.trees(*once))
        )
        self.assertEqual(before, after)
        self.assertGreater(sum(text.startswith("--") for text in after), 100)
