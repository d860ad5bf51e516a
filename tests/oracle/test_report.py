"""`plyx report`: the page in a real browser, the text in a diff, and DOT in Graphviz."""

import difflib
import html
import json
import os
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from support import SHARED, ProgramTest, needs_shared

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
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

# The report lies in a frame, since a window cannot be as narrow as a phone.
HOST = """<iframe src=driven.html width=360 height=640></iframe><pre id=result></pre>
<script>onmessage = event => result.textContent = JSON.stringify(event.data)</script>"""
DRIVER = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const shown = () => all("article").filter(one => one.offsetParent).map(one => one.id);
const type = text => { search.value = text; search.dispatchEvent(new Event("input")); };
const pause = () => new Promise(done => setTimeout(done, 20));
onload = async () => {
  const seen = {};
  all("details").forEach(one => one.open = true);
  all("article").forEach(one => one.style.contentVisibility = "visible");
  await pause();
  seen.overflow = Math.max(document.documentElement.scrollWidth - innerWidth,
                           ...all("article").map(one => one.scrollWidth - one.clientWidth));
  seen.sections = all("section").map(one => one.id);
  seen.boxes = all("svg text").map(one => one.textContent);
  seen.moves = all("#s0 .links a").map(one => one.textContent.split("→")[0]);
  seen.tokens = all("#tokens table")
    .map(table => [...table.rows].slice(1).map(row => row.cells[1].textContent));
  seen.dead = all("a").map(one => one.getAttribute("href"))
    .filter(href => !document.getElementById(href.slice(1)));
  seen.leaks = all("#leak").length + performance.getEntriesByType("resource").length;
  seen.all = shown();
  type("CALL name");
  seen.found = shown();
  document.querySelector("#r1 svg a").dispatchEvent(new MouseEvent("click", {bubbles: true}));
  seen.afterClick = shown();
  parent.postMessage(seen, "*");
};
</script>"""


class ReportTest(ProgramTest):
    def report(self, text, extension):
        self.write("g.plyx", text)
        self.assertEqual(self.plyx("report", "g.plyx", "-o", f"g.{extension}").stdout, "")
        return (self.dir / f"g.{extension}").read_text()

    def in_browser(self, page):
        self.write("driven.html", page + DRIVER)
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--disable-background-networking",
            "--disable-component-update",
            "--virtual-time-budget=5000",
            "--dump-dom",
        ]
        flags += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={self.dir}/profile"]
        command = [CHROMIUM, *flags, self.write("host.html", HOST).as_uri()]
        dom = subprocess.run(
            command, capture_output=True, text=True, check=True, timeout=300
        ).stdout
        return json.loads(html.unescape(re.search(r'<pre id="result">(.*)</pre>', dom)[1]))

    @unittest.skipUnless(CHROMIUM, "Chromium is missing")
    def test_the_page_works_on_a_narrow_screen(self):
        seen = self.in_browser(self.report(GRAMMAR, "html"))
        self.assertEqual(seen["sections"][0], "conflicts")
        self.assertEqual((seen["overflow"], seen["dead"], seen["leaks"]), (0, [], 0))
        spellings = {f"'{text}'" for text in MARKUP} | set(KEYWORDS)
        self.assertLessEqual(spellings, set(seen["boxes"]))
        self.assertLessEqual(spellings, set(seen["moves"]))
        initial, text = seen["tokens"]
        self.assertEqual(initial[:4], ["ignore", "t_OPEN", "t_NUMBER", "t_NAME"])
        self.assertEqual(text, ["t_text_CLOSE"])
        self.assertIn("r1", seen["found"])
        self.assertNotIn("r2", seen["found"])
        self.assertEqual(seen["afterClick"], seen["all"])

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
        self.assertLessEqual({f"'{text}'" for text in MARKUP}, texts)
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
        self.assertEqual(page.count("<article id=s"), 6451)
        self.assertLess(len(page), 10_000_000)
