"""`plyx lsp` with no grammar: the server for `.plyx` files."""

import random
import re

from lsp_client import Client, corners, point
from support import BIN, ROOT, ProgramTest

BASE = """\
%state text exclusive
digit = '[0-9]'
t_NUMBER = digit + '+'
t_text_NUMBER = digit -> begin(INITIAL)
t_QUOTE = '"' -> push(text)
list<X> : X+ % ','  # of X
atom : NUMBER | QUOTE NUMBER@count -> quoted
"""
MAIN = """\
%include 'lib/base.plyx'
%highlight number NUMBER
top : list<atom> ';' X
X : NUMBER
"""


class GrammarServerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.dir / "a b/lib").mkdir(parents=True)
        self.paths = {
            path.as_uri(): path
            for path in (self.write("a b/lib/base.plyx", BASE), self.write("a b/main.plyx", MAIN))
        }
        self.base, self.main = self.paths
        self.client = Client([BIN / "plyx", "lsp"]).initialize(rootUri=self.dir.as_uri())
        self.addCleanup(self.client.close)

    def open_file(self, uri):
        return self.client.open(uri, self.paths[uri].read_text())

    def at(self, uri, context):
        """The position of the `^` in a piece of the file."""
        text = self.paths[uri].read_text()
        before = text[: text.index(context.replace("^", "")) + context.index("^")].split("\n")
        return point(len(before) - 1, len(before[-1]))

    def places(self, method, uri, near, **params):
        found = self.client.ask(method, uri, position=self.at(uri, near), **params)
        return sorted((one["uri"], *corners(one["range"])[:2]) for one in found)

    def renamed(self, uri, context, name):
        changes = self.client.ask("rename", uri, position=self.at(uri, context), newName=name)
        texts = {}
        for changed, path in self.paths.items():
            lines = path.read_text().split("\n")
            edits = changes["changes"].get(changed, [])
            for line, start, _, end in sorted((corners(e["range"]) for e in edits), reverse=True):
                lines[line] = lines[line][:start] + name + lines[line][end:]
            texts[changed] = "\n".join(lines)
        return texts

    def test_it_says_what_check_says(self):
        for text in ["a : (\nb : 'x' )\nc : ]", "s : A b\nt_A = 'é('", "p = '('\nt_A = p + 'a'\ns : A",
                     "t_A = 'a'\nt_B = 'a'\ns : A\nu : A"]:  # fmt: skip
            path = self.write("g.plyx", text)
            (checked,) = self.plyx_json("check", path, status=None)
            shown = self.client.open(path.as_uri(), text)
            self.assertTrue(shown)
            self.assertEqual(
                [(one["message"].split("\n")[0], *corners(one["range"])[:2]) for one in shown],
                [(d["message"], d["line"] - 1, d["column"] - 1) for d in checked["diagnostics"]],
            )

    def test_a_conflict_comes_with_its_example_unless_it_is_expected(self):
        grammar = "e : e '+' e | 'x'\n"
        (conflict,) = self.client.open("untitled:1", grammar)
        self.assertIn("example with two derivations: e '+' e • '+' e", conflict["message"])
        self.assertEqual(self.client.open("untitled:1", grammar + "%expect 1"), [])
        wrong = self.client.open("untitled:1", grammar + "%expect 2")
        self.assertEqual([one["severity"] for one in wrong], [1, 2])

    def test_an_include_is_read_from_the_editor_and_else_from_the_disk(self):
        self.assertEqual(self.open_file(self.main), [])
        self.client.open(self.base, BASE + "atom : nothing")
        (error,) = self.client.diagnostics(self.main)
        self.assertRegex(error["message"], "base.plyx:8: .*nothing")
        self.assertEqual(corners(error["range"]), (0, 9, 0, 24))
        self.client.notify("textDocument/didClose", textDocument={"uri": self.base})
        self.assertEqual(self.client.diagnostics(self.main), [])
        self.write("next", BASE + "atom : (").rename(self.paths[self.base])
        self.assertEqual(len(self.client.diagnostics(self.main)), 1)

    def test_a_part_may_use_what_its_includer_defines(self):
        self.assertEqual(self.client.open(self.base, BASE + "atom : '(' top ')'"), [])
        (error,) = self.client.open(self.base, BASE + "atom : '(' top ')' | tpo")
        self.assertIn("tpo", error["message"])

    def test_a_part_is_checked_again_when_its_unopened_includer_changes_goes_or_comes(self):
        self.assertEqual(self.client.open(self.base, BASE + "atom : '(' top ')'"), [])
        self.write("next", MAIN.replace("top", "other")).rename(self.paths[self.main])
        self.assertIn("'top'", self.client.diagnostics(self.base)[0]["message"])
        self.paths[self.main].unlink()
        self.assertTrue(self.client.diagnostics(self.base))
        self.write("next", MAIN).rename(self.dir / "a b/new.plyx")
        self.assertEqual(self.client.diagnostics(self.base), [])

    def test_a_part_finds_its_includer_anywhere_in_the_workspace(self):
        self.write("far.plyx", MAIN.replace("lib/", "a b/lib/"))
        self.paths[self.main].unlink()
        self.assertEqual(self.client.open(self.base, BASE + "atom : '(' top ')'"), [])

    def test_a_name_is_found_from_a_file_that_is_not_open(self):
        self.assertEqual(
            self.places("references", self.base, "^atom :"), [(self.base, 6, 0), (self.main, 2, 11)]
        )

    def test_a_workspace_behind_a_link_keeps_the_clients_paths(self):
        link = self.dir / "link"
        link.symlink_to(self.dir / "a b")
        self.paths = {
            (link / name).as_uri(): link / name for name in ("lib/base.plyx", "main.plyx")
        }
        self.client = Client([BIN / "plyx", "lsp"]).initialize(rootUri=link.as_uri())
        self.addCleanup(self.client.close)
        base, main = self.paths
        self.open_file(base)
        self.assertEqual(
            self.renamed(base, "^atom :", "unit"),
            {base: BASE.replace("atom", "unit"), main: MAIN.replace("atom", "unit")},
        )
        self.client.open(main, MAIN.replace("lib/", f"{self.dir}/a b/lib/"))
        self.client.notify("textDocument/didClose", textDocument={"uri": base})
        self.assertEqual(self.places("definition", main, "<at^om"), [(base, 6, 0)])

    def test_a_client_that_offers_nothing_gets_the_protocols_first_version(self):
        self.assertEqual(self.client.capabilities["renameProvider"], {"prepareProvider": True})
        client = Client([BIN / "plyx", "lsp"]).initialize({})
        self.addCleanup(client.close)
        self.assertIs(client.capabilities["renameProvider"], True)
        self.assertEqual(client.capabilities["completionProvider"], {"triggerCharacters": ["%"]})
        items = client.ask("completion", self.main, position=point(3, 4))
        self.assertEqual({item["kind"] for item in items if item["label"] == "NUMBER"}, {12})

    def test_definitions_and_references_cross_includes(self):
        base, main = self.base, self.main
        self.open_file(main)
        self.assertEqual(self.places("definition", main, "<at^om"), [(base, 6, 0)])
        self.assertEqual(self.places("definition", main, ": ^NUMBER"), [(base, 2, 2), (base, 3, 7)])
        self.assertEqual(self.places("definition", main, "lib^/"), [(base, 0, 0)])
        self.assertEqual(self.places("definition", main, "top ^:"), [])
        self.assertEqual(
            self.places("references", main, "list^<", context={"includeDeclaration": False}),
            [(main, 2, 6)],
        )

    def test_renaming_changes_every_use_and_no_other_name(self):
        self.open_file(self.base)
        for context, old in [("^t_NUMBER", "NUMBER"), ("t_te^xt", "text"), ("= ^digit", "digit")]:
            self.assertEqual(
                self.renamed(self.base, context, "new"),
                {self.base: BASE.replace(old, "new"), self.main: MAIN.replace(old, "new")},
            )
        self.assertEqual(
            self.renamed(self.base, "^X+", "Y"),
            {self.base: BASE.replace("<X> : X", "<Y> : Y"), self.main: MAIN},
        )

    def test_a_renaming_that_would_change_the_meaning_is_refused(self):
        self.open_file(self.base)
        position = self.at(self.base, "t_^NUMBER")
        for name in ("top", "QUOTE", "a b", "", "error", "text_A", "ignore_A", "ignore", "t_A"):
            answer = self.client.call(
                "textDocument/rename",
                textDocument={"uri": self.base},
                position=position,
                newName=name,
            )
            self.assertEqual(answer["error"]["code"], -32803, name)
        for context in ("INIT^IAL", "'^,'", "of ^X"):
            position = self.at(self.base, context)
            self.assertIsNone(self.client.ask("prepareRename", self.base, position=position))

    def test_completion_knows_what_can_come(self):
        for line, wanted, unwanted in [
            ("%hi", "highlight", "atom"),
            ("%outline ", "function", "atom"),
            ("%outline function ", "quoted", "function"),
            ("s : ( at", "atom", "digit"),
            ("pair<Y> : ", "Y", "text"),
            ("t_A = d", "digit", "atom"),
            ("t_A = 'a' -> ", "push", "atom"),
            ("t_A = 'a' -> push(", "text", "push"),
            ("s : # ", None, "atom"),
        ]:
            self.client.open(self.main, MAIN + line)
            items = self.client.ask("completion", self.main, position=point(4, len(line)))
            labels = [item["label"] for item in items] or [None]
            self.assertIn(wanted, labels, line)
            self.assertNotIn(unwanted, labels, line)

    def test_colours_go_on_past_a_mistake(self):
        line = "s<X> : X@a ) s '#' B %prec C # d"
        self.client.open(self.main, line)
        self.assertEqual(
            " ".join(
                f"{line[at : at + n]}:{kind}" for _, at, n, kind in self.client.colours(self.main)
            ),
            "s:function X:typeParameter X:typeParameter a:property s:function '#':string B:type "
            "%prec:macro C:type # d:comment",
        )

    def test_the_outline_and_the_folds_are_the_entries(self):
        self.client.open(self.main, "t_A = 'a'\n  -> push(x)\n\ns : A\n  | s A\n")
        self.assertEqual(
            [s["name"] for s in self.client.ask("documentSymbol", self.main)], ["t_A", "s"]
        )
        self.assertEqual(
            self.client.ask("foldingRange", self.main),
            [{"startLine": 0, "endLine": 1}, {"startLine": 3, "endLine": 4}],
        )

    def test_a_real_grammar_means_the_same_after_a_renaming(self):
        path = ROOT / "examples/languages/hcl.plyx"
        self.paths = {path.as_uri(): path}
        self.assertEqual(self.open_file(path.as_uri()), [])
        for context in ("^expression@value", "t_^NEWLINE", "%state ^string", "^exponent ="):
            text = self.renamed(path.as_uri(), context, "other")[path.as_uri()]
            self.assertGreater(text.count("other"), 2)
            self.assertEqual(self.client.open("untitled:1", text), [])

    def test_mangled_grammars_have_answers_whose_colours_never_overlap(self):
        rng = random.Random(1)
        words = re.findall(r"\w+|\s|.", BASE + MAIN) + ["'''", "(" * 300, "%", "é"]
        for _ in range(150):
            text = "".join(w if rng.random() < 0.9 else rng.choice(words) for w in words[:-4])
            self.client.open(self.main, text)
            colours = self.client.colours(self.main)
            for (line, start, size, _), after in zip(colours, colours[1:]):
                self.assertLessEqual((line, start + size), after[:2], text)
            position = point(rng.randrange(text.count("\n")), rng.randrange(20))
            for method in ("completion", "references", "documentSymbol"):
                self.client.ask(method, self.main, position=position)
        self.assertEqual([m for m in self.client.passed if m["method"] == "window/showMessage"], [])
