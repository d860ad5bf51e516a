"""Includes run one way."""

import re
import unittest

from support import ROOT


def includes_of(folder):
    for path in folder.rglob("*.[ch]pp"):
        for name in re.findall(r'(?m)^#include [<"](.+)[>"]', path.read_text()):
            yield path, name


class LayersTest(unittest.TestCase):
    def test_a_folder_includes_only_those_before_it_in_the_architecture_page(self):
        order = re.findall(r"(?m)^\| `src/(\w+)/`", (ROOT / "docs/architecture.md").read_text())
        self.assertCountEqual(order, [p.name for p in (ROOT / "src").iterdir() if p.is_dir()])
        for index, folder in enumerate(order):
            for path, name in includes_of(ROOT / "src" / folder):
                self.assertNotIn(name.split("/")[0], order[index + 1 :], path)

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        for path, name in includes_of(ROOT / "include"):
            self.assertRegex(name, r"^(plyx/.*|[a-z_]+)$", path)

    def test_examples_use_only_the_public_interface(self):
        for path, name in includes_of(ROOT / "examples"):
            self.assertFalse((ROOT / "src" / name).exists(), path)
            self.assertNotIn("detail", name, path)
            self.assertNotIn("detail::", path.read_text(), path)
