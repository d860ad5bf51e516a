"""Runs scanners under flex itself, and compares their tokens with those of plyx."""

import shutil
import subprocess
import unittest

from support import ProgramTest

needs_flex = unittest.skipUnless(shutil.which("flex"), "flex is not installed")

FIRST_NAMED = 300
MAIN = r"""
#include <stdio.h>
int main(void) {
    static char input[1 << 20];
    size_t size = fread(input, 1, sizeof input, stdin);
    FILE *echoes = fopen("/dev/null", "w");
    START
    for (int token; (token = NEXT) != 0;) {
        printf("%d ", token);
        for (const char *c = TEXT; *c; ++c) printf("%02x", (unsigned char)*c);
        puts("");
    }
}
"""
CLASSIC = {
    "START": "yyout = echoes; yy_scan_bytes(input, size);",
    "NEXT": "yylex()",
    "TEXT": "yytext",
}


class FlexTest(ProgramTest):
    def flex_accepts(self, path, patience=None):
        """For a few errors, such as an undeclared start condition, its status is still 0."""
        command = ["flex", "-o", "accepted.c", path]
        flex = subprocess.run(
            command, cwd=self.dir, capture_output=True, text=True, timeout=patience, check=False
        )
        return flex.returncode == 0 and all("warning" in line for line in flex.stderr.splitlines())

    def compile_scanner(self, path, names, prelude="", calls=CLASSIC, compiler="cc", patience=None):
        """Returns flex's summary. `names` are the tokens, and `prelude` is C for the actions."""
        self.names = dict(enumerate(names, FIRST_NAMED))
        command = ["flex", "-v", "-o", "scanner.inc", path]
        flex = subprocess.run(
            command, cwd=self.dir, capture_output=True, text=True, timeout=patience, check=False
        )
        self.assertEqual(flex.returncode, 0, flex.stderr)
        main = MAIN
        for word, code in calls.items():
            main = main.replace(word, code)
        tokens = ", ".join(f"{name} = {number}" for number, name in self.names.items())
        self.write("main.c", f'enum {{ {tokens} }};\n{prelude}\n#include "scanner.inc"\n{main}')
        subprocess.run([compiler, "-w", "-I.", "main.c", "-o", "scanner"], cwd=self.dir, check=True)
        return flex.stderr

    def tokens_of_flex(self, data):
        printed = subprocess.run(
            [self.dir / "scanner"], input=data, capture_output=True, check=True
        )
        pairs = [line.split(" ") for line in printed.stdout.decode().splitlines()]
        return [
            (self.names.get(int(number)) or f"'{chr(int(number) % 256)}'", bytes.fromhex(text))
            for number, text in pairs
        ]

    def assert_same_tokens(self, grammar, data, lengthened=()):
        """Returns how many there are. Tokens named in `lengthened` may be longer in plyx."""
        expected = self.tokens_of_flex(data)
        found = self.plyx_json("lex", grammar, "--verbatim", stdin=data)
        quoted = {}
        ours = []
        for token, (name, text) in zip(found, expected):
            symbol, start = token["symbol"], token["offset"]
            if symbol.startswith("'") and not name.startswith("'"):
                symbol = quoted.setdefault(symbol, name)
            elif symbol == "CHARACTER" and name.startswith("'"):
                symbol = name
            own = token["text"].encode()
            if not own.isascii() or name in lengthened:  # JSON cannot hold every byte
                own = data[start : start + len(text)]
            ours.append((symbol, own))
        self.assertEqual(ours, expected[: len(ours)], data[:200])
        self.assertEqual(len(found), len(expected), data[:200])
        self.assertEqual(len(set(quoted.values())), len(quoted))
        return len(found)


class Converting(FlexTest):
    def convert(self, scanner, grammar=None):
        """Returns the lines of a file that plyx accepts, and keeps the warnings."""
        files = [self.write("s.l", scanner), *([self.write("g.y", grammar)] if grammar else [])]
        result = self.plyx("convert", *(file.name for file in files))
        self.warnings = result.stderr
        self.write("out.plyx", result.stdout)
        self.findings = self.plyx("check", "out.plyx").stderr
        return result.stdout.splitlines()

    def symbols(self, text, status=0):
        return [
            token["symbol"]
            for token in self.plyx_json("lex", "out.plyx", stdin=text, status=status)
        ]
