"""Includes and calls run one way, and the runtime needs only the standard library."""

import functools
import re
import unittest
from collections import defaultdict

from projects import compiled_files, symbols_of
from support import ROOT

ORDER = re.findall(r"(?m)^\| `src/(\w+)/`", (ROOT / "docs/architecture.md").read_text())
# `builder` defines these in libplyx, and `no_builder` in the runtime.
SEAM = re.compile(r"plyx::detail::(linked_builder|character_named)\b")


def includes_of(folder):
    for path in folder.rglob("*.[ch]pp"):
        for name in re.findall(r'(?m)^#include [<"](.+)[>"]', path.read_text()):
            yield path, name


@functools.cache
def linkage():
    """By folder: the functions that it defines and the names that it needs. Then the runtime's."""
    defines, needs, runtime = defaultdict(set), defaultdict(set), set()
    for _, compiled in compiled_files():
        unit = re.search(r"plyx_(\w+)_objects.dir/(?:Unity/unity_(\w+)_cxx|(\w+)/)", str(compiled))
        if unit:
            folder = unit[2] or unit[3]
            defines[folder] |= symbols_of(compiled, kinds="T")
            needs[folder] |= symbols_of(compiled, kinds="U")
            if unit[1] not in ("builder", "backtracking", "lsp", "command"):
                runtime.add(folder)
    return defines, needs, runtime


class LayersTest(unittest.TestCase):
    maxDiff = None

    def test_a_folder_includes_only_those_before_it_in_the_architecture_page(self):
        self.assertCountEqual(ORDER, [p.name for p in (ROOT / "src").iterdir() if p.is_dir()])
        for index, folder in enumerate(ORDER):
            for path, name in includes_of(ROOT / "src" / folder):
                self.assertNotIn(name.split("/")[0], ORDER[index + 1 :], path)

    def test_a_folder_calls_only_those_before_it(self):
        defines, needs, _ = linkage()
        self.assertCountEqual(defines, [f for f in ORDER if any((ROOT / "src" / f).glob("*.cpp"))])
        calls = [
            (folder, other, name)
            for folder in ORDER
            for other in ORDER
            for name in needs.get(folder, set()) & defines.get(other, set())
            if not SEAM.match(name)
        ]
        self.assertGreater(len(calls), 100)
        self.assertEqual([c for c in calls if ORDER.index(c[1]) > ORDER.index(c[0])], [])

    def test_no_private_class_is_spread_over_folders(self):
        homes = defaultdict(set)
        for folder, names in linkage()[0].items():
            for name in names:
                if member := re.match(r"plyx::detail::([A-Z]\w*)::", name):
                    homes[member[1]].add(folder)
        self.assertIn("Driver", homes)
        self.assertEqual({name: found for name, found in homes.items() if len(found) > 1}, {})

    def test_the_runtime_calls_nothing_of_the_builder_or_its_libraries(self):
        defines, needs, runtime = linkage()
        self.assertLess({"text", "notation", "parse"}, runtime)
        outside = set().union(*(names for f, names in defines.items() if f not in runtime))
        for folder in runtime:
            wrong = [
                name
                for name in needs[folder]
                if (name in outside and not SEAM.match(name))
                or re.search(r"\b(fmt|boost|icu_\d+)::|^u\w+_\d\d$", name)
            ]
            self.assertEqual(wrong, [], folder)

    def test_only_platform_includes_the_systems_headers(self):
        for path, name in includes_of(ROOT / "src"):
            if path.parent.name != "platform" and not name.startswith("unicode/"):
                self.assertNotRegex(name, r"^(sys/.*|(?!xxhash|\w+intrin|arm_neon)\w+\.h)$", path)

    def test_fmt_is_included_as_all_its_versions_allow(self):
        for folder in ("src", "generator", "tests"):
            for path, name in includes_of(ROOT / folder):
                self.assertNotEqual(name, "fmt/core.h", path)

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        for path, name in includes_of(ROOT / "include"):
            self.assertRegex(name, r"^(plyx/.*|[a-z_]+)$", path)

    def test_examples_use_only_the_public_interface(self):
        for path, name in includes_of(ROOT / "examples"):
            self.assertFalse((ROOT / "src" / name).exists(), path)
            self.assertNotIn("detail", name, path)
            self.assertNotIn("detail::", path.read_text(), path)
