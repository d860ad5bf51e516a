"""The commands and the notation that release 0.2 added for editors and tests."""

import shutil

from lsp_client import Client
from support import BIN, ROOT, ProgramTest

FILES = ROOT / "tests/fixtures/0.2/editor"


class EditorRelease(ProgramTest):
    def test_its_cases_pass_and_can_be_updated(self):
        cases = shutil.copy(FILES / "jobs.cases", self.dir)
        self.plyx("test", FILES / "jobs.plyx", cases)
        self.plyx("test", FILES / "jobs.plyx", cases, "--update", "--repair", "--raw")

    def test_lsp_serves_its_grammar_and_that_grammars_language(self):
        grammar = FILES / "jobs.plyx"
        for arguments, text, names in [
            ([], grammar.read_text(), ["t_ignore", "t_ignore_NOTE", "t_NAME", "job"]),
            ([grammar], "job a; # b", ["a"]),
        ]:
            client = Client([BIN / "plyx", "lsp", *arguments]).initialize()
            self.addCleanup(client.close)
            self.assertEqual(client.open("a", text), [])
            self.assertEqual([one["name"] for one in client.ask("documentSymbol", "a")], names)
        types = [colour[3] for colour in client.colours("a")]
        self.assertEqual(types, ["keyword", "variable", "operator", "macro"])
