"""The PHP example has the `plyx` command for its grammar in C++, through `plyx::run_command`."""

import json

from lsp_client import Client
from support import BIN, ProgramTest

# Only the callback of the quote can lex this.
PROGRAM = '<?php echo "a $b";'


class OwnCommandTest(ProgramTest):
    def php(self, *arguments, **options):
        return self.run_program("php", *arguments, **options)

    def test_lex_and_parse_run_the_callbacks(self):
        lines = self.php("lex", "--json", stdin=PROGRAM).stdout.splitlines()
        symbols = [json.loads(line)["symbol"] for line in lines]
        self.assertEqual(symbols[2:6], ["PHPSTRING", "STR", "PHPVAR", "PHPSTRING"])
        self.assertEqual(
            json.loads(self.php("parse", "--json", stdin=PROGRAM).stdout)["symbol"], "php"
        )
        self.assertIn("unexpected", self.php("parse", "--quiet", stdin="<?php ;", status=1).stderr)
        self.php("parse", "--start", "expr", stdin="1 + 2")

    def test_check_and_report_are_about_the_programs_grammar(self):
        self.assertIn("0 shift/reduce", self.php("check", "--examples").stdout)
        self.assertEqual(json.loads(self.php("check", "--json").stdout)["conflicts"], [])
        self.php("report", "-o", "php.txt")
        self.assertIn("phpcolons", (self.dir / "php.txt").read_text())

    def test_cases_are_updated_and_then_pass(self):
        cases = self.write("php.cases", f"=== A string\n{PROGRAM}\n")
        self.php("test", cases, status=1)
        self.php("test", cases, "--update")
        self.assertIn("PHPVAR", cases.read_text())
        self.assertIn("1 case, 0 failed", self.php("test", cases).stdout)

    def test_the_help_has_the_programs_name_and_only_its_commands(self):
        self.assertIn("Usage: php parse [OPTIONS] [INPUT...]", self.php("parse", "--help").stdout)
        self.assertIn("php: error:", self.php("report", "-o", "php.pdf", status=2).stderr)

    def test_its_extension_starts_its_own_server(self):
        self.php("extension", "--suffix", ".php", "-o", "out")
        manifest = json.loads((self.dir / "out/package.json").read_text())
        setting = manifest["contributes"]["configuration"]["properties"]["php.server.command"]
        self.assertEqual(setting["default"], [str(BIN / "php"), "lsp"])
        configuration = json.loads((self.dir / "out/language-configuration.json").read_text())
        self.assertEqual(
            configuration["comments"], {"lineComment": "//", "blockComment": ["/*", "*/"]}
        )
        client = Client(setting["default"]).initialize()
        self.addCleanup(client.close)
        self.assertEqual([one["code"] for one in client.open("a", PROGRAM)], ["unset"])
