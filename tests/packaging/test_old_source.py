"""Source that an earlier release generated, and that a user has checked in."""

import shutil

from projects import ProjectTest, compiler
from support import ROOT

SAMPLES = [
    ("0.1/tasks.plyx", "0.1/tasks_tables.cpp"),
    ("0.2/editor/jobs.plyx", "0.2/editor/jobs_tables.cpp"),
]


class OldSourceTest(ProjectTest):
    def test_it_says_to_regenerate_it_and_compiles_once_that_is_done(self):
        shutil.copytree(ROOT / "tests/fixtures", self.dir, dirs_exist_ok=True)
        check = [*compiler(), "-std=c++20", f"-I{ROOT / 'include'}", "-fsyntax-only"]
        for grammar, source in SAMPLES:
            with self.subTest(source):
                self.assertIn("regenerate it", self.call(*check, source, ok=False))
                self.plyx("generate", grammar, "-o", source)
                self.call(*check, source)
