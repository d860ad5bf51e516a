"""What the tests of whole programs share."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PLYX_BIN", ROOT / "build" / "bin")).resolve()
SHARED = ROOT.parent / "shared"

needs_shared = unittest.skipUnless(SHARED.is_dir(), "the outside test data is missing")


def needs(*programs):
    """Skips a test unless these programs are installed."""
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {' '.join(programs)}")


def is_sanitized():
    """Whether the programs under test were built with a sanitizer."""
    return "-fsanitize=" in (BIN.parent / "CMakeCache.txt").read_text()


class ProgramTest(unittest.TestCase):
    """Each test has a directory of its own, in which programs run with no cache."""

    maxDiff = 4000
    # `run.py` leaves a class out of a sanitized build if it sets this to False.
    runs_under_sanitizers = True

    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)

    def write(self, name, content):
        path = self.dir / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_program(self, program, *arguments, stdin="", status=0, env=None):
        """Runs one of our programs. A status of None may be any."""
        result = subprocess.run(
            [BIN / program, *arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.dir,
            env={**os.environ, "PLYX_CACHE_DIR": "off", **(env or {})},
            timeout=300,
            check=False,
        )
        result.stdout = result.stdout.decode(errors="replace")
        result.stderr = result.stderr.decode(errors="replace")
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr[-2000:])
        return result

    def plyx(self, *arguments, **options):
        return self.run_program("plyx", *arguments, **options)

    def plyx_json(self, *arguments, **options):
        """The JSON value on each line that the command prints."""
        lines = self.plyx(*arguments, "--json", **options).stdout.split("\n")
        return [json.loads(line) for line in lines if line]

    def probe(self, requests):
        """The answers of `probe.cpp`."""
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        answers = self.run_program("probe", stdin=lines).stdout.split("\n")[:-1]
        self.assertEqual(len(answers), len(requests))
        return [json.loads(answer) for answer in answers]


@unittest.skipUnless(shutil.which("valgrind"), "Valgrind is missing")
class WorkTest(ProgramTest):
    """Counts instructions, which unlike time do not depend on the machine's load."""

    runs_under_sanitizers = False  # Valgrind cannot run a sanitized program.

    def instructions(self, program, *arguments):
        """The number of instructions that one of our programs executes."""
        if not (self.dir / program).exists():
            # Valgrind gives up on debugging information that is newer than itself.
            subprocess.run(["strip", "-g", "-o", self.dir / program, BIN / program], check=True)
        counter = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
        subprocess.run(
            ["valgrind", *counter, f"./{program}", *arguments],
            cwd=self.dir,
            env={**os.environ, "PLYX_CACHE_DIR": "off"},
            capture_output=True,
            check=True,
            timeout=300,
        )
        return int(re.search(r"summary: (\d+)", (self.dir / "counts").read_text())[1])
