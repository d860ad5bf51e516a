"""Runs every snippet of the docs. `snippets.py` says how each kind is marked."""

import os
import re
import subprocess

from snippets import blocks_of, pages
from support import BIN, ROOT, ProgramTest


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def links_of(page):
    prose = re.sub(r"`[^`]*`", "", prose_of(page))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors_of(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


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
        elif block.marker == "copy":
            self.assertEqual(block.text, (ROOT / block.path).read_text())
            self.write(os.path.basename(block.path), block.text)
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
            # Each step of the tutorial works on the files of the steps before it.
            if page.parent.name != "tutorial" or page.name.startswith("1-"):
                self.setUp()
            blocks = blocks_of(page)
            for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None]):
                with self.subTest(f"{page.name}:{block.line}"):
                    self.check_block(block, before, after)

    def test_links_lead_to_files_and_their_headings(self):
        for page in pages():
            for path, anchor in links_of(page):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    self.assertTrue(path.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(path))

    def test_the_index_leads_to_every_page(self):
        index = ROOT / "docs/README.md"
        linked = {path for path, _ in links_of(index)}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - linked, {index})

    def test_one_page_has_every_directive(self):
        header = (ROOT / "src/frontend/syntax/directives.hpp").read_text()
        names = re.findall(r'"(\w+)"', re.search(r"(?s)directive_names\[\] = \{.*?\}", header)[0])
        self.assertIn("left", names)
        page = prose_of(ROOT / "docs/reference/directives.md")
        self.assertEqual([name for name in names if not re.search(rf"`[^`]*%{name}\b", page)], [])
