"""The groups of `src` depend one way, and the runtime needs only the standard library."""

import functools
import graphlib
import re
import unittest
from collections import defaultdict

from projects import compiled_files, symbols_of
from support import ROOT

SRC = ROOT / "src"


def cmake_list(name):
    return re.search(rf"(?m)^set\({name} (.*)\)", (SRC / "CMakeLists.txt").read_text())[1].split()


GROUPS = cmake_list("groups")
RUNTIME_GROUPS = GROUPS[: GROUPS.index("compiler")]
# The runtime reaches the compiler through a few functions. In plyx::runtime, which has no compiler,
# this folder defines them instead.
STAND_IN = "api/runtime_only"


def group_of(folder):
    return folder.split("/")[0]


def folder_of(path):
    return path.parent.relative_to(SRC).as_posix()


def includes_of(top):
    for path in top.rglob("*.[ch]pp"):
        for name in re.findall(r'(?m)^#include [<"](.+)[>"]', path.read_text()):
            yield path, name


@functools.cache
def linkage():
    """The functions that each folder defines, and the names that it needs from elsewhere."""
    folders = {folder_of(path) for path in SRC.rglob("*.cpp")}
    targets = {f"plyx_{folder.replace('/', '_')}_objects.dir": folder for folder in folders}
    defines, needs = defaultdict(set), defaultdict(set)
    for _, compiled in compiled_files():
        for target in targets.keys() & compiled.parts:
            defines[targets[target]] |= symbols_of(compiled, kinds="T")
            needs[targets[target]] |= symbols_of(compiled, kinds="U")
    assert defines.keys() == folders, f"not compiled: {folders - defines.keys()}"
    for folder in folders:
        needs[folder] -= defines[STAND_IN]
    return defines, needs


@functools.cache
def uses():
    """Maps each pair of folders, a user and the one that it uses, to one include or call."""
    found = {}
    for path, name in includes_of(SRC):
        if (SRC / name).is_file():
            found[folder_of(path), folder_of(SRC / name)] = f"{path.name} includes {name}"
    defines, needs = linkage()
    for user in defines:
        for used in defines:
            if called := needs[user] & defines[used]:
                found[user, used] = f"calls {min(called)}"
    return {(user, used): how for (user, used), how in found.items() if user != used}


class LayersTest(unittest.TestCase):
    maxDiff = None

    def test_the_build_names_each_group_and_there_are_at_most_eight(self):
        self.assertCountEqual(GROUPS, [path.name for path in SRC.iterdir() if path.is_dir()])
        self.assertLessEqual(len(GROUPS), 8)

    def test_a_group_includes_and_calls_only_those_before_it(self):
        self.assertIn("calls", uses()["api", "frontend/resolve"])
        upward = {
            (user, used): how
            for (user, used), how in uses().items()
            if GROUPS.index(group_of(used)) > GROUPS.index(group_of(user))
        }
        self.assertEqual(upward, {})

    def test_no_folders_use_each_other_in_a_circle(self):
        graph = graphlib.TopologicalSorter()
        for user, used in uses():
            graph.add(used, user)
        try:
            graph.prepare()
        except graphlib.CycleError as error:
            circle = error.args[1]
            self.fail("\n".join(f"{a} -> {b}: {uses()[a, b]}" for a, b in zip(circle, circle[1:])))

    def test_each_unit_test_is_in_the_folder_of_a_group(self):
        tests = ROOT / "tests"
        homes = {path.relative_to(tests).parts[0] for path in tests.rglob("*_test.cpp")}
        self.assertEqual(homes - {"fuzz"}, set(GROUPS))

    def test_no_private_class_is_spread_over_folders(self):
        homes = defaultdict(set)
        for folder, names in linkage()[0].items():
            for name in names:
                if member := re.match(r"plyx::detail::([A-Z]\w*)::", name):
                    homes[member[1]].add(folder)
        self.assertGreater(len(homes), 20)
        self.assertEqual({name: found for name, found in homes.items() if len(found) > 1}, {})

    def test_no_two_headers_define_a_class_of_the_same_name(self):
        # The linker would silently give both classes the inline functions of one.
        homes = defaultdict(set)
        for path in [*SRC.rglob("*.hpp"), *ROOT.glob("include/plyx/detail/*.hpp")]:
            space = ""
            pattern = r"(?m)^namespace ([\w:]+) \{|^(?:struct|class) (\w+) [:{]"
            for opened, name in re.findall(pattern, path.read_text()):
                space = opened or space
                if name:
                    homes[space, name].add(path)
        self.assertGreater(len(homes), 100)
        self.assertEqual({name: found for name, found in homes.items() if len(found) > 1}, {})

    def test_the_runtime_uses_no_library_of_the_compiler(self):
        for group in RUNTIME_GROUPS:
            for path, name in includes_of(SRC / group):
                self.assertNotRegex(name, r"^(fmt|boost|unicode|nlohmann|CLI)/", path)
        users = {
            group_of(folder)
            for folder, names in linkage()[1].items()
            if any(re.search(r"\b(fmt|boost|icu_\d+)::|^u\w+_\d\d$", name) for name in names)
        }
        self.assertIn("compiler", users)
        self.assertEqual(users & set(RUNTIME_GROUPS), set())

    def test_only_platform_includes_the_systems_headers(self):
        for path, name in includes_of(SRC):
            if folder_of(path) != "support/platform":
                self.assertNotRegex(name, r"^(sys/.*|(?!xxhash|\w+intrin|arm_neon)\w+\.h)$", path)

    def test_only_one_header_uses_a_compilers_extensions(self):
        # Every compiler has the builtins for the caller's place.
        extension = re.compile(r"__attribute__|__builtin_(?!FILE|LINE)|__GNUC__|_MSC_VER")
        files = [*SRC.rglob("*.[ch]pp"), *(ROOT / "include").rglob("*.hpp")]
        users = [path.name for path in files if extension.search(path.read_text())]
        self.assertEqual(users, ["compiler.hpp"])

    def test_fmt_is_included_as_all_its_versions_allow(self):
        for folder in ("src", "tests"):
            for path, name in includes_of(ROOT / folder):
                self.assertNotEqual(name, "fmt/core.h", path)

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        for path, name in includes_of(ROOT / "include"):
            self.assertRegex(name, r"^(plyx/.*|[a-z_]+)$", path)

    def test_examples_use_only_the_public_interface(self):
        for path, name in includes_of(ROOT / "examples"):
            self.assertFalse((SRC / name).exists(), path)
            self.assertNotIn("detail", name, path)
            self.assertNotIn("detail::", path.read_text(), path)
