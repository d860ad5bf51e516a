"""The files that `plyx extension` writes. `tests/editors` runs them in VS Code."""

import json
import shutil

from lsp_client import Client
from support import BIN, ROOT, ProgramTest

WORDS = "t_ignore = ' \\n'\nt_WORD = '[a-z]+'\nall : WORD*\n"


class ExtensionTest(ProgramTest):
    def extension(self, *arguments, **options):
        return self.plyx("extension", *arguments, "-o", "out", **options)

    def read(self, name):
        return json.loads((self.dir / "out" / name).read_text())

    def command(self):
        [setting] = self.read("package.json")["contributes"]["configuration"]["properties"].values()
        return setting["default"]

    def configuration(self, grammar):
        self.extension(self.write("g.plyx", grammar), "--suffix", ".g")
        return self.read("language-configuration.json")

    def test_comments_are_found_however_their_rules_are_written(self):
        nested = r"""%state inside exclusive
                     t_OPEN = r'\(\*' -> discard, push(inside)
                     t_inside_OPEN = r'\(\*' -> discard, push(inside)
                     t_inside_CLOSE = r'\*\)' -> discard, pop
                     t_inside_ignore_TEXT = r'(?s:.)'"""
        for rules, line, block in [
            ("", None, None),
            ("t_ignore_C = '#.*'", "#", None),
            (r"t_ignore_C = r';+[^\n]*\n'", ";", None),
            (r"t_ignore_C = r'//.*|/\*(?:[^*]|\*+[^*/])*\*+/'", "//", ["/*", "*/"]),
            (r"t_ignore_C = r'<!--(?s:.*?)(?:-->|\Z)'", None, ["<!--", "-->"]),
            (r"t_ignore_C = r'\{[^}]*\}'", None, ["{", "}"]),
            (r"t_ignore_C = r'\A#!.*'", None, None),
            ("t_ignore_C = '⍝.*'", "⍝", None),
            (nested, None, ["(*", "*)"]),
        ]:
            with self.subTest(rules):
                comments = self.configuration(WORDS + rules)["comments"]
                self.assertEqual(
                    (comments.get("lineComment"), comments.get("blockComment")), (line, block)
                )

    def test_the_punctuation_of_real_languages(self):
        for name, line, block, pairs in [
            ("lua", "--", ["--[[", "]]"], "()[]{}\"\"''"),
            ("sqlite", "--", ["/*", "*/"], "()\"\"''``"),
            ("hcl", "#", ["/*", "*/"], '()[]{}""'),
        ]:
            with self.subTest(name):
                self.extension(ROOT / f"examples/languages/{name}.plyx", "--suffix", name)
                found = self.read("language-configuration.json")
                self.assertEqual(found["comments"], {"lineComment": line, "blockComment": block})
                self.assertEqual("".join(map("".join, found["autoClosingPairs"])), pairs)

    def test_text_from_the_grammar_and_the_command_line_stays_text(self):
        self.configuration(WORDS)
        script = (self.dir / "out/extension.js").read_text()
        odd = "\"'\\`${x}<"
        grammar = self.write(f"{odd}.plyx", WORDS + r"t_ignore_C = r'\x22\\\$\{.*'")
        self.extension(grammar, "--suffix", '.a"b', "--name", odd)
        self.assertEqual(
            self.read("language-configuration.json")["comments"]["lineComment"], '"\\${'
        )
        self.assertEqual(
            self.read("package.json")["contributes"]["languages"][0]["extensions"], ['.a"b']
        )
        self.assertRegex(self.read("package.json")["name"], "^[a-z0-9-]+$")
        self.assertEqual(self.command()[-1], f"${{extensionPath}}/grammar/{odd}.plyx")
        self.assertEqual((self.dir / "out/extension.js").read_text(), script)

    def test_the_extension_serves_its_own_copy_of_the_grammar_with_the_options_given(self):
        (self.dir / "source/main").mkdir(parents=True)
        self.write("source/words.plyx", WORDS)
        self.write("source/main/g.plyx", "%include '../words.plyx'\nany : all\none : WORD\n")
        self.extension("source/main/g.plyx", "--suffix", ".g", "--start", "one")
        shutil.rmtree(self.dir / "source")
        program, *words = (
            word.replace("${extensionPath}", str(self.dir / "out")) for word in self.command()
        )
        client = Client([BIN / program, *words]).initialize()
        self.addCleanup(client.close)
        self.assertEqual([len(client.open("a", text)) for text in ("a", "a b")], [0, 1])

    def test_with_no_grammar_it_is_for_plyx_files(self):
        self.extension()
        self.assertEqual(
            self.read("package.json")["contributes"]["languages"][0]["extensions"], [".plyx"]
        )
        self.assertEqual(self.command(), ["plyx", "lsp"])
        self.assertEqual(self.read("language-configuration.json")["comments"], {"lineComment": "#"})

    def test_a_server_of_ones_own_gets_no_grammar(self):
        self.write("g.plyx", WORDS)
        self.write("my server", "")
        for line, words in [
            ("mine lsp", ["mine", "lsp"]),
            ('bin/mine -I "a b" ', [str(self.dir.resolve() / "bin/mine"), "-I", "a b"]),
            ("./my server", [str(self.dir.resolve() / "my server")]),
        ]:
            self.extension("g.plyx", "--suffix", ".g", "--command", line)
            self.assertEqual(self.command(), words)
        self.assertFalse((self.dir / "out/grammar").exists())

    def test_the_line_comment_is_not_the_one_for_documentation(self):
        comments = "t_ignore_DOC = '///.*'\nt_ignore_PLAIN = '//.*'\n"
        self.assertEqual(self.configuration(comments + WORDS)["comments"]["lineComment"], "//")

    def test_it_replaces_its_own_files_and_no_others(self):
        self.configuration(WORDS)
        self.configuration(WORDS + "# Changed.")
        self.assertIn("Changed", (self.dir / "out/grammar/g.plyx").read_text())
        mine = self.write("out/grammar/mine.plyx", "mine")
        self.write("mine.plyx", WORDS)
        self.plyx("extension", "mine.plyx", "--suffix", ".m", "-o", "out", status=2)
        self.assertEqual(mine.read_text(), "mine")
        for name in ("package.json", "extension.js", "README.md"):
            shutil.rmtree(self.dir / "out")
            (self.dir / "out").mkdir()
            mine = self.write(f"out/{name}", "mine")
            self.assertIn("will not replace", self.extension(status=2).stderr)
            self.assertEqual([path.read_text() for path in mine.parent.iterdir()], ["mine"])

    def test_a_wrong_call_says_what_is_wrong_and_writes_nothing(self):
        self.write("g.plyx", WORDS)
        self.write("bad.plyx", "all : missing")
        for arguments, message in [
            (["g.plyx"], "--suffix"),
            (["g.plyx", "--suffix", "*.g"], "is not a suffix"),
            (["g.plyx", "--suffix", ".é"], "--name"),
            (["bad.plyx", "--suffix", ".g"], "'missing'"),
            (["-", "--suffix", ".g"], "must be a file"),
            (["--command", " "], "names no program"),
            (["--command", 'a "b'], "open quote"),
        ]:
            self.assertIn(message, self.extension(*arguments, status=2).stderr)
        self.assertFalse((self.dir / "out").exists())
