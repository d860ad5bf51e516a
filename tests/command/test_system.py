"""What plyx does with the odd things that a system can hand it as a file or a terminal."""

import os
import pty
import shutil
import stat
import subprocess
import unittest

from support import BIN, ProgramTest


class SystemTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("g.plyx", "t_WORD = r'\\w+'\nall : WORD\n")

    def report_to(self, name, status=0):
        return self.plyx("report", "g.plyx", "-o", name, status=status)

    def test_a_failed_read_of_standard_input_is_no_empty_input(self):
        directory = os.open(self.dir, os.O_RDONLY)
        self.addCleanup(os.close, directory)
        for command in (["php"], ["cwrap"], ["plyx", "parse", "g.plyx", "--no-cache"]):
            result = subprocess.run(
                [BIN / command[0], *command[1:]],
                stdin=directory,
                cwd=self.dir,
                env={**os.environ, "PLYX_CACHE_DIR": "off"},
                capture_output=True,
                text=True,
                check=False,
            )
            self.assertNotEqual(result.returncode, 0, command)
            self.assertIn("Is a directory", result.stderr)

    def test_an_output_keeps_its_mode_and_a_new_one_follows_the_umask(self):
        self.addCleanup(os.umask, os.umask(0o027))
        self.write("old.txt", "").chmod(0o664)
        for name, mode in (("old.txt", 0o664), ("new.txt", 0o640)):
            self.report_to(name)
            self.assertEqual(stat.S_IMODE((self.dir / name).stat().st_mode), mode)
            self.assertIn("WORD", (self.dir / name).read_text())

    def test_a_fifo_is_written_to(self):
        os.mkfifo(self.dir / "pipe.txt")
        reader = os.open(self.dir / "pipe.txt", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.report_to("pipe.txt")
        self.assertIn(b"WORD", os.read(reader, 65536))
        self.assertTrue((self.dir / "pipe.txt").is_fifo())

    def test_links_stay_links_even_if_they_dangle(self):
        (self.dir / "there").mkdir()
        (self.dir / "link.txt").symlink_to("there/next.txt")
        (self.dir / "there/next.txt").symlink_to("last.txt")
        for _ in ("dangling", "whole"):
            self.report_to("link.txt")
            self.assertTrue((self.dir / "link.txt").is_symlink())
            self.assertIn("WORD", (self.dir / "there/last.txt").read_text())
        (self.dir / "loop.txt").symlink_to("loop.txt")
        self.assertIn("cannot write", self.report_to("loop.txt", status=2).stderr)

    @unittest.skipUnless(shutil.which("nop"), "Graphviz is missing")
    def test_graphviz_reads_a_token_of_any_length(self):
        graph = self.plyx("parse", "g.plyx", "--dot", stdin="éa" * 10_000).stdout
        read = subprocess.run(["nop"], input=graph, capture_output=True, text=True, check=True)
        self.assertIn("éa" * 10_000, read.stdout.replace("\\\n", ""))

    def test_only_a_terminal_that_can_show_colour_gets_it(self):
        self.write("bad.plyx", "a : b\n")
        for env, has_colour in (
            ({"TERM": "xterm"}, True),
            ({"TERM": "dumb"}, False),
            ({"TERM": "xterm", "NO_COLOR": "1"}, False),
        ):
            screen, terminal = pty.openpty()
            command = [BIN / "plyx", "check", "bad.plyx"]
            subprocess.run(command, stderr=terminal, cwd=self.dir, env=env, check=False)
            shown = os.read(screen, 65536)
            os.close(screen)
            os.close(terminal)
            self.assertIn(b"error", shown)
            self.assertEqual(b"\x1b[" in shown, has_colour, env)
