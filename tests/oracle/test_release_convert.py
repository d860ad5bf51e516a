"""The converters' calls and `--verbatim`, as release 0.2 has them."""

import shutil

from support import ROOT, ProgramTest


class SecondRelease(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/fixtures/0.2/convert", self.dir, dirs_exist_ok=True)

    def test_a_scanner_runs_and_converts_alone_or_with_its_grammar(self):
        self.write("scanner.plyx", self.plyx("convert", "let.l").stdout)
        for grammar in ("let.l", "scanner.plyx"):
            tokens = self.plyx_json("lex", grammar, stdin="let x = 1")
            self.assertEqual([t["symbol"] for t in tokens], ["LET", "NAME", "'='", "NUMBER"])
        self.write("let.plyx", self.plyx("convert", "let.l", "let.y.in").stdout)
        tree = self.plyx("parse", "let.plyx", stdin="let x = 1").stdout
        self.assertEqual(tree, "binding\n  'let'\n  NAME 'x'\n  '='\n  NUMBER '1'\n")

    def test_verbatim_keeps_a_bom_and_crlf(self):
        self.write("crlf.plyx", "t_BOM = '\\ufeff'\nt_CRLF = r'\\r\\n'\nline : BOM 'a' CRLF\n")
        self.write("input", "\ufeffa\r\n")
        for command in ("lex", "parse"):
            self.plyx(command, "crlf.plyx", "input", "--verbatim")
            self.plyx(command, "crlf.plyx", "--verbatim", stdin="\ufeffa\r\n")
            self.plyx(command, "crlf.plyx", "input", status=1)
        [checked] = self.plyx_json("check", "crlf.plyx")
        self.assertEqual([found["code"] for found in checked["diagnostics"]], ["crlf"])
