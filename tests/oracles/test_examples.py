"""The examples, run as a user runs them, against PHP itself and Python's json."""

import json
import random
import shutil
import subprocess
import unittest

from support import ROOT, SHARED, ProgramTest, needs_shared

SAMPLE = ROOT / "examples" / "php" / "sample.php"
REAL_PHP = shutil.which("php", path="/usr/bin:/usr/local/bin")


def php_expression(rng, depth):
    choice = rng.randrange(7 if depth else 3)
    if choice == 0:
        return rng.choice(["7", "10", "3", "017", "9223372036854775807", "99999999999999999999"])
    if choice == 1:
        return rng.choice(["$a", '"12"', '" 1.5"', '"1e3"'])
    if choice == 2:
        return str(rng.randrange(1, 1000))
    left = php_expression(rng, depth - 1)
    if choice == 3:
        return f"strlen({left})"
    if choice == 4:
        return f"({left}) / {rng.randrange(1, 90000)}"
    return f"{left} {rng.choice('+-*')} ({php_expression(rng, depth - 1)})"


class PhpTest(ProgramTest):
    @needs_shared
    def test_prints_the_tree_that_ply_builds(self):
        printed = self.run_program("php", SHARED / "php/sample.php").stdout
        self.assertEqual(printed, (SHARED / "php/sample.tree.txt").read_text())

    @needs_shared
    def test_prints_the_tokens_that_ply_makes(self):
        rows = (SHARED / "php/sample.tokens.txt").read_text().splitlines()[1:]
        expected = ["LexToken({0},{1},{2},{4})".format(*row.split("\t")) for row in rows]
        printed = self.run_program("php", "--tokens", SHARED / "php/sample.php").stdout
        self.assertEqual(printed.splitlines(), expected)

    @unittest.skipUnless(REAL_PHP, "php is not installed")
    def test_runs_a_program_as_php_does(self):
        rng = random.Random(1)
        program = SAMPLE.read_text() + (
            '$a = 6;; ECHO "\\n$a $ \\$a \\x41\\101\\q\\\\ \\"\\t$a$a", "\\n"; // comment\n'
            '/* a\n comment */ $echoes = str_repeat(StrToUpper("aé"), 2); echo $echoes;\n'
        )
        for start in range(-8, 9, 2):
            program += "".join(f'echo substr("abcde", 0+{start}, 0+{n}), ",";' for n in (-9, -1, 2))
        program = program.replace("0+-", "0-")
        program += "".join(f'echo {php_expression(rng, 3)}, "\\n";\n' for _ in range(400))
        path = self.write("program.php", program)
        real = subprocess.run([REAL_PHP, "-n", path], capture_output=True, text=True, check=True)
        self.assertEqual(self.run_program("php", "--run", path).stdout, real.stdout)

    def test_builds_its_tables_once(self):
        env = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
        first, second = (self.run_program("php", "--origin", SAMPLE, env=env) for _ in range(2))
        self.assertIn("built", first.stderr)
        self.assertIn("cache", second.stderr)
        self.assertEqual(first.stdout, second.stdout)

    def test_errors_have_their_place(self):
        for text, message in [
            ("f(,1);", "2:3: error: unexpected PHPCOMA ','"),
            ('echo "abc;\n', "2:6: error: this is never closed"),
            ("echo 1 / 0;", "2:8: error: division by zero"),
            ("echo $x;", "2:6: error: undefined variable $x"),
            ("nope(1);", "2:1: error: there is no function nope()"),
        ]:
            self.write("bad.php", "<?php\n" + text)
            self.assertIn(
                "bad.php:" + message, self.run_program("php", "--run", "bad.php", status=1).stderr
            )

    def test_a_long_sum_is_no_deep_recursion(self):
        program = "<?php echo 1" + "+1" * 200_000 + ";"
        self.assertEqual(self.run_program("php", "--run", stdin=program).stdout, "200001")


class CalcTest(ProgramTest):
    def test_keeps_variables_and_goes_on_after_an_error(self):
        result = self.run_program(
            "calc", stdin="x = 2 * (7 - 4)\r\nx = 1 +\n\n-x / 4\ny\n", status=1
        )
        self.assertEqual(result.stdout, "-1.5\n")
        self.assertEqual(
            result.stderr,
            "<stdin>:2:8: error: unexpected end of input, expected a number, a name, '-' or '('\n"
            "    x = 1 +\n           ^\n"
            "<stdin>:5:1: error: 'y' has no value\n    y\n    ^\n",
        )


class LexerExamplesTest(ProgramTest):
    @needs_shared
    def test_each_prints_what_is_expected(self):
        for name in ("css", "handlexer"):
            printed = self.run_program(name, SHARED / f"examples/{name}.input").stdout
            self.assertEqual(printed, (SHARED / f"examples/{name}.expected").read_text())

    def test_handlexer_places_its_errors_and_ends(self):
        result = self.run_program("handlexer", stdin='a é\n"open\n' + "b " * 1000, status=1)
        self.assertIn("<stdin>:1:3: error: unknown character", result.stderr)
        self.assertIn("<stdin>:2:1: error: unclosed string", result.stderr)
        self.assertEqual(result.stdout.count("NAME"), 1001)


def json_value(rng, depth):
    kind = rng.randrange(6 if depth else 4)
    text = "".join(rng.choices('a"\\/\n\x00é€😀 ', k=rng.randrange(5)))
    if kind < 4:
        return [text, rng.choice([None, True, False]), rng.randint(-99, 99), rng.gauss(0, 1e9)][
            kind
        ]
    items = [json_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return items if kind == 4 else {f"{text}{i}": item for i, item in enumerate(items)}


class JsonTest(ProgramTest):
    def test_reads_what_python_writes(self):
        rng = random.Random(2)
        value = [json_value(rng, 4) for _ in range(300)]
        for options in ({"indent": 2}, {"ensure_ascii": False}):
            printed = self.run_program("json", stdin=json.dumps(value, **options)).stdout
            self.assertEqual(json.loads(printed), value)

    def test_refuses_what_the_rfc_does(self):
        for text in [
            "",
            "[1,]",
            "01",
            "1.",
            '"\t"',
            '"\\x"',
            "{1:2}",
            "[1 2]",
            "nul",
            "+1",
            b'"\xff"',
        ]:
            self.assertIn("<stdin>:1:", self.run_program("json", stdin=text, status=1).stderr)

    def test_any_depth_is_safe(self):
        text = "[" * 300_000 + "]" * 300_000
        self.assertEqual(self.run_program("json", stdin=text).stdout, text + "\n")
