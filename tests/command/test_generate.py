"""The files that `plyx generate` and `plyx cache` read and write."""

from support import ProgramTest

SUMS = "t_NUMBER = r'\\d+'\nsum : sum '+' NUMBER | NUMBER\n"


class CommandTest(ProgramTest):
    def test_the_output_is_the_same_in_every_directory_and_holds_no_path(self):
        outputs = []
        for folder, text in (
            ("one", SUMS),
            ("another one", "\ufeff" + SUMS.replace("\n", "\r\n")),
        ):
            (self.dir / folder).mkdir()
            grammar = self.write(f"{folder}/sums.plyx", text)
            output = grammar.with_suffix(".cpp")
            env = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
            self.assertEqual(self.plyx("generate", grammar, "-o", output, env=env).stdout, "")
            outputs.append(output.read_text() + output.with_suffix(".hpp").read_text())
        self.assertEqual(outputs[0], outputs[1])
        self.assertNotIn(self.dir.name, outputs[0])

    def test_the_depfile_names_the_grammar_and_what_it_includes(self):
        self.write("a b.plyx", "a : 'a'\n")
        self.write("g.plyx", "%include 'a b.plyx'\nall : a+\n")
        self.plyx("generate", "g.plyx", "-o", "g.cpp", "--depfile", "g.d")
        top = self.dir.resolve()
        self.assertEqual(
            (self.dir / "g.d").read_text().replace("\\\n", "").split(),
            [f"{top}/g.cpp:", f"{top}/g.plyx", f"{top}/a\\", "b.plyx"],
        )

    def test_a_grammar_that_gets_no_generated_parser_is_told_why(self):
        chain = "".join(f"r{i} : 'x' r{i + 1} | 'y'\n" for i in range(400)) + "r400 : 'z'\n"
        after = "t_NL = r'\\n'\n%after 'a' -> keep(NL)\ns : 'a' NL\n"
        for text, reason in [(SUMS, ""), (chain, "only up to 700"), (after, "%after has to see")]:
            result = self.plyx("generate", self.write("g.plyx", text), "-o", "g.cpp")
            self.assertIn(reason, result.stderr)
            self.assertEqual("will run on its tables" in result.stderr, bool(reason))
            self.assertEqual("bool run(" in (self.dir / "g.cpp").read_text(), not reason)

    def test_a_bad_grammar_leaves_the_old_output(self):
        old = self.write("sums.cpp", "old")
        self.write("sums.plyx", SUMS + "sum : missing\n")
        result = self.plyx("generate", "sums.plyx", "-o", "sums.cpp", status=2)
        self.assertIn("sums.plyx:3:7: error:", result.stderr)
        self.assertEqual(old.read_text(), "old")
        self.assertFalse((self.dir / "sums.hpp").exists())

    def test_a_header_that_the_user_wrote_is_not_replaced(self):
        mine = self.write("sums.hpp", "int mine();")
        result = self.plyx("generate", self.write("sums.plyx", SUMS), "-o", "sums.cpp", status=2)
        self.assertIn("sums.hpp: error: plyx did not generate", result.stderr)
        self.assertEqual(mine.read_text(), "int mine();")

    def test_a_bad_name_or_output_is_refused(self):
        self.write("sums.plyx", SUMS)
        for arguments, message in [
            (["-o", "sums.plyx"], "must end in .cpp"),
            (["-o", "class.cpp"], "'class' cannot name"),
            (["-o", "a.cpp", "--name", "f(); int g"], "cannot name"),
            (["-o", "missing/a.cpp"], "cannot write"),
        ]:
            self.assertIn(message, self.plyx("generate", "sums.plyx", *arguments, status=2).stderr)
        self.assertEqual([path.name for path in self.dir.iterdir()], ["sums.plyx"])

    def test_cache_shows_and_clears_only_its_own_files(self):
        env = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
        self.assertIn("0 bytes in 0 files", self.plyx("cache", env=env).stdout)
        self.plyx("check", self.write("sums.plyx", SUMS), env=env)
        (file,) = (self.dir / "cache").iterdir()
        notes = self.write("cache/notes.txt", "mine")
        self.assertIn(
            f"directory: {file.parent}\nsize: {file.stat().st_size} bytes in 1 file\n",
            self.plyx("cache", env=env).stdout,
        )
        self.assertIn("0 bytes in 0 files", self.plyx("cache", "--clear", env=env).stdout)
        self.assertEqual(list(file.parent.iterdir()), [notes])

    def test_the_environment_chooses_the_cache(self):
        home, caches = self.dir / "home", self.dir / "caches"
        for own, xdg, expected in [
            ("own", caches, "directory: own"),
            ("", caches, f"directory: {caches}/plyx"),
            ("", "relative", f"directory: {home}/.cache/plyx"),
            ("off", caches, "the cache is off"),
        ]:
            env = {"PLYX_CACHE_DIR": own, "XDG_CACHE_HOME": str(xdg), "HOME": str(home)}
            self.assertEqual(self.plyx("cache", env=env).stdout.splitlines()[0], expected)
