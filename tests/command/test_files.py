"""Files as people save them, files that cannot be used, and grammars past the limits."""

import json
import os
import resource
import signal
import subprocess

from support import BIN, ProgramTest

GRAMMAR = """t_ignore = ' \\t\\n'
t_WORD = r'\\w+'
pairs : pair*
pair : WORD '=' WORD
"""
TEXT = "größe = 1\nname = ω\n"
WAYS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" = ", "\t=\t"),
    "no final newline": lambda text: text.rstrip("\n"),
}


class CommandTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("g.plyx", GRAMMAR)
        self.write("in.txt", TEXT)

    def limited(self, limit, size, *arguments):
        def prepare():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(limit, (size, size))

        return subprocess.run(
            [BIN / "plyx", *arguments, "--no-cache"],
            cwd=self.dir,
            preexec_fn=prepare,
            capture_output=True,
            text=True,
            check=False,
        )


class SavedFiles(CommandTest):
    def test_each_way_of_saving_gives_the_clean_result(self):
        clean = self.plyx_json("parse", "g.plyx", "in.txt")
        for name, change in WAYS.items():
            with self.subTest(name):
                grammar = self.write("моя грамматика.plyx", change(GRAMMAR))
                text = self.write("入力.txt", change(TEXT))
                self.assertEqual(self.plyx_json("parse", grammar, text), clean)

    def test_a_bison_file_may_have_its_extension_in_capitals(self):
        (checked,) = self.plyx_json("check", self.write("G.Y", "%%\r\ns : 'a' { };"))
        self.assertEqual(checked["rules"], 2)

    def test_an_empty_file_is_the_empty_input(self):
        self.assertEqual(self.plyx("parse", "g.plyx", self.write("empty", "")).stdout, "pairs\n")

    def test_other_encodings_are_invalid_utf8(self):
        for encoding in ("utf-16", "latin-1"):
            with self.subTest(encoding):
                text = self.write("other.txt", "größe = 1\n".encode(encoding))
                self.assertIn("invalid UTF-8", self.plyx("parse", "g.plyx", text, status=1).stderr)
                grammar = self.write("other.plyx", ("# größe\n" + GRAMMAR).encode(encoding))
                self.assertIn("invalid UTF-8", self.plyx("check", grammar, status=2).stderr)


class Terminal(CommandTest):
    def errors_on_a_terminal(self, **env):
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [BIN / "plyx", "parse", "g.plyx", self.write("bad.txt", "a \x1b"), "--no-cache"]
        subprocess.run(command, cwd=self.dir, stderr=terminal, env=env, check=False)
        return os.read(screen, 10_000)

    def test_it_gets_colour_unless_no_color_is_set(self):
        self.assertIn(b"\x1b[", self.errors_on_a_terminal())
        self.assertNotIn(b"\x1b", self.errors_on_a_terminal(NO_COLOR="1"))


class UnusableFiles(CommandTest):
    def test_a_missing_file_or_a_directory_is_named(self):
        for path, cause in [("nowhere", "No such file or directory"), (".", "Is a directory")]:
            for arguments in (["check", path], ["parse", "g.plyx", path]):
                self.assertEqual(
                    self.plyx(*arguments, status=2).stderr,
                    f"{path}: error: cannot read the file: {cause}\n",
                )

    def parse_to(self, output):
        command = [BIN / "plyx", "parse", "g.plyx", "in.txt", "--no-cache"]
        result = subprocess.run(
            command, cwd=self.dir, stdout=output, stderr=subprocess.PIPE, text=True, check=False
        )
        return result.returncode, result.stderr

    def test_a_closed_pipe_ends_the_command_as_it_does_any_filter(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w") as pipe:
            self.assertEqual(self.parse_to(pipe), (-signal.SIGPIPE, ""))

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertEqual(
                self.parse_to(full), (2, "plyx: error: cannot write to standard output\n")
            )

    def test_an_output_keeps_its_link_and_its_permissions(self):
        private = self.write("private.txt", "")
        private.chmod(0o600)
        (self.dir / "link.txt").symlink_to(private)
        self.plyx("report", "g.plyx", "-o", "link.txt")
        self.assertIn("pairs", private.read_text())
        self.assertEqual(private.stat().st_mode & 0o777, 0o600)

    def test_an_output_that_does_not_fit_leaves_the_old_one(self):
        for command, name in [("report", "out.html"), ("generate", "out.cpp")]:
            self.plyx(command, self.write("old.plyx", "s : 'a'"), "-o", name)
            old = (self.dir / name).read_text()
            result = self.limited(resource.RLIMIT_FSIZE, 500, command, "g.plyx", "-o", name)
            self.assertEqual(result.returncode, 2)
            self.assertIn("cannot write the file", result.stderr)
            self.assertEqual((self.dir / name).read_text(), old)
            self.assertEqual(list(self.dir.glob(name + ".*")), [])


class Outputs(CommandTest):
    def assert_refused(self, message, *arguments):
        def contents():
            return {path: path.read_bytes() for path in self.dir.iterdir()}

        before = contents()
        self.assertIn(message, self.plyx(*arguments, status=2).stderr)
        self.assertEqual(contents(), before)

    def test_no_output_replaces_text_that_plyx_did_not_write(self):
        for name, text, arguments in [
            ("a.cpp", "int main() {}", ["generate", "-o", "a.cpp"]),
            ("b.hpp", "int mine();", ["generate", "-o", "b.cpp"]),
            ("Makefile", "all:\n\tcc a.c\n", ["generate", "-o", "c.cpp", "--depfile", "Makefile"]),
            ("index.html", "<!doctype html>\n<title>Mine</title>", ["report", "-o", "index.html"]),
            ("CMakeLists.txt", "project(mine)", ["report", "-o", "CMakeLists.txt"]),
            ("mine.dot", "digraph automaton { a -> b }", ["report", "-o", "mine.dot"]),
        ]:
            with self.subTest(name):
                self.write(name, text)
                self.assert_refused(f"{name}: error: plyx did not generate", *arguments, "g.plyx")

    def test_no_output_replaces_an_input_under_any_of_its_names(self):
        self.write("top.txt", '%include "g.plyx"\n%start pairs\n')
        (self.dir / "link.cpp").symlink_to("g.plyx")
        os.link(self.dir / "g.plyx", self.dir / "hard.d")
        for arguments in [
            ["generate", "g.plyx", "-o", "a.cpp", "--depfile", "./g.plyx"],
            ["generate", "top.txt", "-o", "a.cpp", "--depfile", "g.plyx"],
            ["generate", "g.plyx", "-o", "a.cpp", "--depfile", "hard.d"],
            ["generate", "g.plyx", "-o", "link.cpp"],
            ["report", "top.txt", "-o", "top.txt"],
        ]:
            with self.subTest(arguments):
                self.assert_refused("this file is an input too", *arguments)

    def test_two_outputs_cannot_be_one_file(self):
        for name in ("a.cpp", "./a.hpp"):
            self.assert_refused(
                "two outputs", "generate", "g.plyx", "-o", "a.cpp", "--depfile", name
            )

    def test_a_depfile_with_a_colon_in_its_paths_is_still_plyxs_own(self):
        (self.dir / "x:y").mkdir()
        for _ in range(2):
            self.plyx("generate", "g.plyx", "-o", "x:y/t.cpp", "--depfile", "t.d")
        self.assertIn("x:y/t.cpp:", (self.dir / "t.d").read_text())

    def test_each_output_replaces_an_earlier_one(self):
        self.write("old.plyx", "s : 'a'")
        for grammar in ("old.plyx", "g.plyx"):
            self.plyx("generate", grammar, "-o", "a.cpp", "--depfile", "a.d")
            for name in ("r.html", "r.txt", "r.dot"):
                self.plyx("report", grammar, "-o", name)
        for name in ("a.cpp", "r.html", "r.txt", "r.dot"):
            self.assertIn("pairs", (self.dir / name).read_text())
        self.assertIn("g.plyx", (self.dir / "a.d").read_text())


def many_lr_states(n):
    """Ukkonen's grammar, whose automaton doubles with each n."""
    rules = [f"s : a{i}  b{i} : 'z'  a{i} : 'x{i}' b{i} | 'z'" for i in range(n)]
    rules += [f"a{i} : 'x{j}' a{i}" for i in range(n) for j in range(n) if i != j]
    rules += [f"b{i} : 'x{j}' b{i}" for i in range(n) for j in range(n)]
    return "\n".join(rules)


def wide_lr_states(n):
    return "".join(f"r{i} : r{i + 1} | 'x{i}' r{i + 1}\n" for i in range(n)) + f"r{n} : 'z'"


class Limits(CommandTest):
    runs_under_sanitizers = False  # They need more address space than these tests allow.

    def test_each_refusal_names_its_limit_within_a_gigabyte(self):
        doubling = "".join(f"p{i + 1} = p{i} + p{i}\n" for i in range(60))
        for grammar, text, named in [
            ("t_A = '((a{1000}){1000}){1000}'", "", "`pattern_size`"),
            ("t_A = '[ab]*a[ab]{40}'", "", "`dfa_states`"),
            ("t_A = '" + "(" * 10**5 + "a" + ")" * 10**5 + "'", "", "200"),
            ("s : " + "(" * 10**5 + "'a'" + ")" * 10**5, "", "200"),
            ("p0 = 'a'\n" + doubling + "t_A = p60", "", "1 MiB"),
            ("s : " + " ".join(f"'{i}'?" for i in range(300)), "", "limit of 200"),
            ("%inline x\nx : 'a' | 'b'\ns : " + "x " * 60, "", "`expansions`"),
            (many_lr_states(30), "", "`lr_states`"),
            (wide_lr_states(10_000), "", "`lr_states`"),
            ("s : 'a'*", "a?" * 10**6, "max_errors"),
            ("%algorithm glr  s : s s | 'a'", "a" * 10**4, "max_glr_steps"),
            ("%algorithm glr  s : s s | 'a'", "a" * 40, "max_repeats"),
        ]:
            with self.subTest(grammar[:40]):
                self.write("big.plyx", grammar + ("" if ":" in grammar else "\ns : A"))
                self.write("big.txt", text)
                result = self.limited(resource.RLIMIT_AS, 2**30, "parse", "big.plyx", "big.txt")
                self.assertEqual(result.returncode, 1 if text else 2)
                self.assertIn(named, result.stderr)

    def test_json_lists_a_great_many_conflicts_in_little_memory(self):
        operators = [f"O{i}" + "x" * 5000 for i in range(50)]
        rules = " | ".join(f"e {name} e" for name in operators)
        self.write("big.plyx", f"%tokens {' '.join(operators)}\ne : 'x' | {rules}")
        result = self.limited(resource.RLIMIT_AS, 2**27, "check", "big.plyx", "--json")
        self.assertEqual(len(json.loads(result.stdout)["conflicts"]), 50 * 50)
