"""Both servers under a real editor, which the lines of docs/reference/editors.md configure."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from snippets import blocks_of
from support import BIN, ROOT, ProgramTest


def neovim_version():
    if not shutil.which("nvim"):
        return ()
    text = subprocess.run(["nvim", "--version"], capture_output=True, text=True, check=True).stdout
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", text).groups()))


@unittest.skipUnless(neovim_version() >= (0, 11), "Neovim 0.11 or later is missing")
class NeovimTest(ProgramTest):
    def test_a_session(self):
        for block in blocks_of(ROOT / "docs/reference/editors.md"):
            if block.marker == "file":
                self.write(block.path, block.text)
        self.write("build.jobs", 'job build {\r\n  run "é😀" after build;\r\n}\r\n')
        self.write("more.plyx", "%include 'jobs.plyx'\nall : file | sum\nsum : sum sum | STRING\n")
        script = Path(__file__).with_name("neovim_session.lua")
        subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-S", script],
            cwd=self.dir,
            env={"HOME": str(self.dir), "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
            check=True,
        )
        seen = json.loads((self.dir / "seen.json").read_text())
        self.assertIsNone(seen.get("failure"), seen)
        self.assertEqual(seen["error"][:2], [1, len('  run "é😀" '.encode())])
        self.assertIn("expected ';'", seen["error"][2])
        self.assertRegex(seen["fixed"], '^  run "é😀" ?; ?after build;$')
        self.assertEqual(seen["colours"], ["keyword", "string"])
        self.assertEqual(seen["outline"], "[Function] build")
        self.assertEqual(seen["name_column"], 5)
        self.assertCountEqual(seen["completions"], ["run", "after"])
        self.assertIn("example with two derivations", seen["conflict"])
        self.assertEqual(seen["definition"], """t_TEXT = '"[^"]*"'""")
