"""The server under Helix, which the lines of docs/reference/editors.md configure, in a pseudo-terminal."""

import os
import pty
import select
import subprocess
import termios
import time

from snippets import blocks_of
from support import BIN, ROOT, ProgramTest, needs

PATIENCE = 120  # seconds


@needs("hx")
class HelixTest(ProgramTest):
    def start_editor(self, path):
        self.terminal, its_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        termios.tcsetwinsize(its_end, (30, 120))
        editor = subprocess.Popen(
            ["hx", path],
            cwd=self.dir,
            env={
                "HOME": str(self.dir),
                "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
                "TERM": "xterm",
            },
            stdin=its_end,
            stdout=its_end,
            stderr=its_end,
            start_new_session=True,
        )
        os.close(its_end)
        self.addCleanup(editor.wait)
        self.addCleanup(editor.terminate)

    def press(self, keys, until):
        """Waits for a text that Helix draws after the keys."""
        os.write(self.terminal, keys.encode())
        drawn, deadline = b"", time.monotonic() + PATIENCE
        while until.encode() not in drawn:
            self.assertLess(time.monotonic(), deadline, f"no {until!r} in {drawn[-3000:]}")
            if select.select([self.terminal], [], [], 1)[0]:
                drawn += os.read(self.terminal, 65536)

    def test_a_session(self):
        (self.dir / ".helix").mkdir()
        for block in blocks_of(ROOT / "docs/reference/editors.md"):
            if block.marker == "file":
                self.write(".helix/" * block.path.endswith(".toml") + block.path, block.text)
        jobs = self.write("build.jobs", 'job test { run "a" }\njob build {\n  after test;\n}\n')
        self.start_editor(jobs)
        self.press("", until="●")
        self.press("]d a", until="Insert")
        self.press("\r", until="[+]")
        self.press(":write\r", until="written")
        self.assertRegex(jobs.read_text(), '^job test { run "a" ?; ?}')

        self.press("3ggf;h r", until="rename-to:")
        self.press("s\r", until="[+]")
        self.press(":write\r", until="written")
        self.assertEqual(jobs.read_text().count("tests"), 2)

        self.write("bad.plyx", "all : missing\n")
        self.press(":open bad.plyx\r", until="●")
