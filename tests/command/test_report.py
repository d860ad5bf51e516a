"""`plyx report`: the text in a diff, the size of the page, and DOT in Graphviz."""

import difflib
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from support import SHARED, ProgramTest, needs_shared

MARKUP = ["</script>", "<b id=leak>", "<!--", '"&amp;', "\\"]
KEYWORDS = [f"'k{number}'" for number in range(30)]
GRAMMAR = f"""
%state text exclusive
t_ignore = ' '
t_NAME = r'[a-z]+'
t_NUMBER = r'[0-9]+(\\.[0-9]+)?'
t_OPEN = '~' -> push(text)
t_text_CLOSE = '~' -> pop
expr : expr '</script>' expr | call | OPEN CLOSE | NUMBER | word
call : NAME '(' expr* % ',' ')' ('!' | '?')?
word : {" | ".join([repr(text) for text in MARKUP[1:]] + KEYWORDS)} | '</script>' '!'
"""


class ReportTest(ProgramTest):
    def report(self, text, extension):
        self.write("g.plyx", text)
        self.assertEqual(self.plyx("report", "g.plyx", "-o", f"g.{extension}").stdout, "")
        return (self.dir / f"g.{extension}").read_text()

    def test_a_diff_of_the_text_shows_only_what_changed(self):
        rules = "s : a | b\na : 'x' 'y' 'z'\nb : 'p' 'q' 'r' | b '+' b\n"
        before = self.report(rules, "txt")
        self.assertEqual(self.report("# moved\n\n" + rules, "txt"), before)
        after = self.report(rules.replace("'z'", "'w' 'z'"), "txt")
        changed = [
            line
            for line in difflib.ndiff(before.splitlines(), after.splitlines())
            if line[0] in "+-"
        ]
        self.assertIn("+   a : 'x' 'y' • 'w' 'z'", changed)
        self.assertEqual([line for line in changed if re.search("'[qr+]'", line)], [])

    @unittest.skipUnless(shutil.which("dot"), "Graphviz is missing")
    def test_graphviz_draws_each_state_and_keeps_the_text(self):
        self.report(GRAMMAR, "dot")
        drawn = subprocess.run(
            ["dot", "-Tsvg", self.dir / "g.dot"], capture_output=True, check=True
        )
        self.assertEqual(drawn.stderr, b"")
        svg = ElementTree.fromstring(drawn.stdout)
        states = self.plyx_json("check", "g.plyx")[0]["states"]
        self.assertEqual(len(svg.findall(".//*[@class='node']")), states)
        texts = {text.text for text in svg.findall(".//{*}text")}
        self.assertLessEqual({repr(text) for text in MARKUP}, texts)
        self.assertIn("conflict on '</script>'", texts)

    def test_a_lexer_alone_has_a_report(self):
        page = self.report("t_WORD = r'[a-z]+'", "html")
        self.assertEqual(re.findall(r"<section id=(\w+)", page), ["tokens"])
        self.assertIn("t_WORD = [a-z]+", self.report("t_WORD = r'[a-z]+'", "txt"))

    def test_a_wrong_call_writes_nothing(self):
        self.write("g.plyx", "s : 'x'")
        self.write("bad.plyx", "s : missing")
        for grammar, output, message in [
            ("g.plyx", "g.pdf", "must end in .html, .txt or .dot"),
            ("g.plyx", "nowhere/g.html", "nowhere/g.html"),
            ("bad.plyx", "g.html", "missing"),
        ]:
            self.assertIn(message, self.plyx("report", grammar, "-o", output, status=2).stderr)
        self.assertEqual(sorted(path.name for path in self.dir.iterdir()), ["bad.plyx", "g.plyx"])

    @needs_shared
    def test_the_largest_grammar_makes_a_page_of_modest_size(self):
        self.plyx("report", SHARED / "grammars" / "postgresql.y", "-o", "g.html")
        page = (self.dir / "g.html").read_text()
        self.assertEqual(len(re.findall(r"<article id=s\d", page)), 6451)
        self.assertLess(len(page), 10_000_000)
