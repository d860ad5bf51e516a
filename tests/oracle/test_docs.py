"""Runs every snippet of the docs. `snippets.py` says how each kind is marked."""

import os
import re
import subprocess

from snippets import blocks_of, pages
from support import BIN, ROOT, ProgramTest


class DocsTest(ProgramTest):
    def shell(self, command):
        path = f"{BIN}{os.pathsep}/usr/bin{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.dir,
            env={**os.environ, "PATH": path, "PLYX_CACHE_DIR": "off"},
            check=False,
        ).stdout

    def check_block(self, block, before, after):
        if block.marker == "file":
            self.write(block.path, block.text)
        elif block.marker == "from":
            source = (ROOT / block.path).read_text()
            self.assertIn("".join(block.text.split()), "".join(source.split()))
        elif block.is_cpp:
            expected = after.text if after and after.language == "output" else ""
            self.assertEqual(self.shell(f"docs_snippets {block.name} || echo failed"), expected)
        elif block.language == "console":
            self.assertTrue(block.text.startswith("$ "))
            for step in re.split(r"(?m)^\$ ", block.text)[1:]:
                command, _, expected = step.partition("\n")
                self.assertEqual(self.shell(command), expected)
        elif block.language == "output":
            self.assertTrue(before and before.is_cpp, "this follows no C++")
        else:
            self.assertEqual(block.language, "text", "no test runs this block")

    def test_each_snippet_does_what_its_page_says(self):
        for page in pages():
            self.setUp()
            blocks = blocks_of(page)
            for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None]):
                with self.subTest(f"{page.name}:{block.line}"):
                    self.check_block(block, before, after)

    def test_links_lead_to_files(self):
        for page in pages():
            prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
            for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
