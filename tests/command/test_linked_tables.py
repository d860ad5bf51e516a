"""Where the examples take their tables from, and which files they touch to do so."""

import shutil

from support import BIN, ROOT, ProgramTest, needs


class LinkedTablesTest(ProgramTest):
    def test_php_shows_all_three_origins(self):
        env = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
        sample = ROOT / "examples" / "php" / "sample.php"
        runs = [
            self.run_program("php", "--origin", *flags, sample, env=env)
            for flags in (["--linked"], [], [])
        ]
        self.assertEqual(
            [run.stderr for run in runs],
            ["tables: linked\n", "tables: built\n", "tables: cache\n"],
        )
        self.assertEqual(len({run.stdout for run in runs}), 1)

    def files_named_by(self, *command):
        env = {
            "PLYX_CACHE_DIR": str(self.dir / "cache"),
            "ASAN_OPTIONS": "detect_leaks=0",
        }
        self.run_program(
            shutil.which("strace"),
            "-fe",
            "%file",
            "-o",
            "trace",
            *command,
            status=None,
            env=env,
        )
        lines = (self.dir / "trace").read_text().splitlines()
        return {line.split('"')[1] for line in lines if '"' in line}

    @needs("strace")
    def test_with_linked_tables_a_program_touches_no_file(self):
        # With no filter it builds no parser, so these are the files of the loader.
        at_start = self.files_named_by(BIN / "embed")
        if not at_start:
            self.skipTest("strace cannot trace here")
        self.assertEqual(self.files_named_by(BIN / "embed", 'name == "é"'), at_start)
        php = [BIN / "php", "-"]
        beyond = self.files_named_by(*php, "--linked") - at_start
        self.assertEqual({name for name in beyond if ".so" not in name}, {str(BIN / "php")})
        self.assertIn(str(self.dir / "cache"), self.files_named_by(*php))
