"""The files that users of each release have stored, which every later release must open whole."""

import shutil

from lsp_client import Client
from support import BIN, ROOT, ProgramTest


class FixturesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/fixtures", self.dir, dirs_exist_ok=True)

    def test_every_grammar_builds_with_no_new_warning(self):
        grammars = sorted(self.dir.rglob("*.plyx"))
        self.assertGreaterEqual(len(grammars), 5)
        for grammar in grammars:
            with self.subTest(grammar.name):
                (checked,) = self.plyx_json("check", grammar)
                # This one has always declared a token that no rule makes.
                warnings = 1 if grammar.name == "tasks.plyx" else 0
                self.assertEqual(len(checked["diagnostics"]), warnings, checked["diagnostics"])

    def test_a_grammar_with_every_directive_of_0_1_gives_the_same_tree(self):
        tree = self.plyx("parse", "0.1/tasks.plyx", "0.1/tasks.txt").stdout
        self.assertEqual(tree, (self.dir / "0.1/tasks.tree.txt").read_text())

    def test_an_old_cache_file_is_not_used_and_the_tables_are_built_again(self):
        def two_origins(grammar):
            env = {"PLYX_CACHE_DIR": str(grammar.parent / "cache")}
            return [self.plyx_json("check", grammar, env=env)[0]["origin"] for _ in range(2)]

        for grammar in (self.dir / "0.1/tasks.plyx", self.dir / "0.2/editor/jobs.plyx"):
            with self.subTest(grammar.name):
                cache = grammar.parent / "cache"
                (old,) = cache.iterdir()
                self.assertEqual(two_origins(grammar), ["built", "cache"])
                # The old bytes are also refused under the name that today's tables have.
                (new,) = set(cache.iterdir()) - {old}
                old.replace(new)
                self.assertEqual(two_origins(grammar), ["built", "cache"])

    def test_a_grammar_with_includes_templates_and_labels_gives_the_same_tree(self):
        grammar = "0.2/composed/calls.plyx"
        tree = self.plyx("parse", grammar, stdin="f(1 + 2, a); #t").stdout
        self.assertEqual(tree, (self.dir / "0.2/composed/calls.tree.txt").read_text())
        self.assertIn(
            "expected an expression", self.plyx("parse", grammar, stdin=";", status=1).stderr
        )

    def test_a_contextual_grammar_gives_the_same_tree(self):
        grammar = "0.2/contextual.plyx"
        tree = self.plyx("parse", grammar, stdin="PICK pick f (0x1f) from pick # why").stdout
        self.assertEqual(tree, (self.dir / "0.2/contextual.tree.txt").read_text())
        self.plyx("parse", grammar, stdin="pick a from from", status=1)

    def test_the_cases_pass_and_an_update_changes_nothing(self):
        cases = self.dir / "0.2/editor/jobs.cases"
        stored = cases.read_text()
        self.assertIn("2 cases, 0 failed", self.plyx("test", "0.2/editor/jobs.plyx", cases).stdout)
        self.plyx("test", "0.2/editor/jobs.plyx", cases, "--update")
        self.assertEqual(cases.read_text(), stored)

    def test_the_directives_for_editors_give_the_same_outline_and_colours(self):
        client = Client([BIN / "plyx", "lsp", self.dir / "0.2/editor/jobs.plyx"]).initialize()
        self.addCleanup(client.close)
        self.assertEqual(client.open("a", "job a; # b"), [])
        self.assertEqual([one["name"] for one in client.ask("documentSymbol", "a")], ["a"])
        types = [colour[3] for colour in client.colours("a")]
        self.assertEqual(types, ["keyword", "variable", "operator", "macro"])

    def test_flex_and_bison_files_convert(self):
        self.assertIn("%start lines", self.plyx("convert", "0.1/sum.y").stdout)
        converted = self.plyx("convert", "0.2/convert/let.l", "0.2/convert/let.y.in").stdout
        tree = self.plyx("parse", self.write("let.plyx", converted), stdin="let x = 1").stdout
        self.assertEqual(tree, "binding\n  'let'\n  NAME 'x'\n  '='\n  NUMBER '1'\n")
