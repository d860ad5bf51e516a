"""The command and the calculator on pipes."""

import os
import re
import select
import subprocess
from pathlib import Path

from support import BIN, ROOT, ProgramTest

WORDS = "t_ignore = ' '\nt_WORD = r'\\w+'\nt_END = r'\\n'\nlines : (WORD END)*\n"
JSON = ROOT / "tests/benchmarks/json/json.plyx"


class PipeTest(ProgramTest):
    def start(self, program, *arguments):
        child = subprocess.Popen(
            [BIN / program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, "PLYX_CACHE_DIR": "off", "ASAN_OPTIONS": "quarantine_size_mb=0"},
        )
        self.enterContext(child)
        self.addCleanup(child.kill)
        return child

    def answer(self, child, text):
        """The next line that it prints, with its input still open."""
        child.stdin.write(text)
        self.assertTrue(select.select([child.stdout], [], [], 120)[0], "it waits for more")
        return child.stdout.readline().decode()

    def test_the_calculator_answers_each_line_at_once(self):
        calc = self.start("calc")
        self.assertEqual(self.answer(calc, b"x = 6\nx * 7\n"), "42\n")
        self.assertEqual(self.answer(calc, b"x / 4\r\n"), "1.5\n")

    def test_lex_prints_as_it_goes(self):
        for head in ["", "%contextual\n"]:
            for path in ["-", "/dev/stdin"]:
                lex = self.start("plyx", "lex", self.write("words.plyx", head + WORDS), path)
                self.assertEqual(
                    self.answer(lex, b"\xef\xbb\xbfone "), "LexToken(WORD,'one',1,0)\n"
                )
                self.assertEqual(self.answer(lex, b"\r\n"), "LexToken(END,'\\n',1,4)\n")
                self.assertEqual(self.answer(lex, b"two \r"), "LexToken(WORD,'two',2,5)\n")
                self.assertEqual(self.answer(lex, b"\n"), "LexToken(END,'\\n',2,9)\n")

    def test_a_quiet_parse_ends_at_an_error_with_its_input_open(self):
        parse = self.start("plyx", "parse", "--quiet", self.write("words.plyx", WORDS))
        parse.stdin.write(b"one\ntwo three\n")
        self.assertEqual(parse.wait(120), 1)
        self.assertIn(b"<stdin>:2:5: error: unexpected WORD 'three'", parse.stderr.read())

    def test_a_quiet_parse_says_what_one_that_builds_a_tree_does(self):
        grammar = self.write("words.plyx", WORDS)
        bom = b"\xef\xbb\xbf"
        for text in [b"", bom, bom[:2], bom + b"a\r\nb c\r\n", b"a\rb\r", b"a\n\xff?\nb", b"a\r"]:
            for flags in [[], ["--verbatim"]]:
                whole, quiet = (
                    self.plyx("parse", grammar, *flags, *more, stdin=text, status=None)
                    for more in ([], ["--quiet"])
                )
                self.assertEqual((quiet.returncode, quiet.stderr), (whole.returncode, whole.stderr))

    def test_a_failed_read_is_no_end_of_input(self):
        grammar = self.write("words.plyx", WORDS)
        for command in [["lex"], ["parse", "--quiet"]]:
            result = self.plyx(*command, grammar, self.dir, status=2)
            self.assertIn("cannot read the file: Is a directory", result.stderr)
            directory = os.open(self.dir, os.O_RDONLY)
            self.addCleanup(os.close, directory)
            result = subprocess.run(
                [BIN / "plyx", *command, "--no-cache", grammar],
                stdin=directory,
                capture_output=True,
                check=False,
            )
            self.assertEqual(result.returncode, 2)
            self.assertIn(b"<stdin>: error: cannot read the file", result.stderr)

    def test_the_command_has_no_limit_on_a_token_or_a_nesting(self):
        self.plyx("parse", "--quiet", JSON, stdin='"' + "x" * (17 << 20) + '"')
        self.plyx("parse", "--quiet", JSON, stdin="[" * 1_100_000 + "]" * 1_100_000)

    def test_either_limit_can_be_set(self):
        for limit, text in [("max_token_size", '"long enough"'), ("max_depth", "[" * 9)]:
            for mode in ("--quiet", "--json"):
                result = self.plyx("parse", mode, JSON, f"--limit={limit}=8", stdin=text, status=1)
                self.assertIn(f"`--limit {limit}=N` raises the limit", result.stderr)

    def test_memory_does_not_grow_with_the_input(self):
        parse = self.start("plyx", "parse", "--quiet", JSON)
        status = Path(f"/proc/{parse.pid}/status")
        megabyte = (b'{"name": "' + b"x" * 111 + b'"},\n') * 8000
        peaks = []
        parse.stdin.write(b"[\n")
        for count in [2, 10]:
            for _ in range(count):
                parse.stdin.write(megabyte)
            peaks.append(int(re.search(r"VmHWM:\s*(\d+) kB", status.read_text())[1]))
        self.assertLess(peaks[1] - peaks[0], 2000)
        errors = parse.communicate(b"  1 2]")[1].decode()
        self.assertIn(f"<stdin>:{12 * 8000 + 2}:5: error: unexpected NUMBER '2'", errors)
