"""Builds and runs programs outside the checkout, in each way that plyx can be had."""

import json
import re
import shlex
import shutil
import unittest
from pathlib import Path

from projects import BUILD, ProjectTest, compiled_files, compiler, installed, setting, symbols_of
from support import BIN, ROOT

CPACK = Path(setting("CMAKE_COMMAND")).with_name("cpack")
CALC = r"""
#include <iostream>
#include <plyx/plyx.hpp>
int main() {
    plyx::Spec g;
    g.token<int>("NUMBER", R"(\d+)");
    g.rule("product : NUMBER '*' NUMBER", [](int a, int b) { return a * b; });
    std::cout << g.build<int>().parse("6*7");
}
"""


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {' '.join(programs)}")


class PackageTest(ProjectTest):
    def check_embed(self, *options):
        shutil.copytree(ROOT / "examples" / "embed", self.dir / "my app")
        self.configure("my app", *options)
        self.build()
        embed = self.dir / "the build" / "embed"
        self.assertEqual(self.call(embed, 'price < 10 and name in ["pear", "cheese"]'), "pear\n")
        self.assertIn("filter:1:8: error:", self.call(embed, "price <", ok=False))

    def check_pkg_config(self, prefix):
        libraries = prefix / setting("CMAKE_INSTALL_LIBDIR")
        env = {
            "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(libraries),
        }
        flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", "plyx", env=env))
        self.call(*compiler(), self.write("calc.cpp", CALC), *flags, "-o", "calc")
        self.assertEqual(self.call("./calc", env=env), "42")
        return flags

    def check_exports(self, prefix):
        """The shared libraries have what compiled programs use, and nothing of the engine."""
        (library,) = prefix.rglob("libplyx.so")
        exported = symbols_of(library, "--dynamic", "--defined-only")
        used = set()
        for source, compiled in compiled_files():
            if re.search("examples/|docs_snippets|probe|plyx_generated|tables/php", source):
                used |= symbols_of(compiled, "--undefined-only")
        ours = symbols_of(*(BUILD / "src").glob("libplyx.[as]*"), "--defined-only", kinds="T")
        self.assertGreater(len(used & ours), 50)
        self.assertEqual((used & ours) - exported, set())

        (runtime,) = prefix.rglob("libplyx_runtime.so")
        needed = symbols_of(*prefix.rglob("libplyx_backtracking.a"), "--undefined-only")
        self.assertLessEqual(needed & ours, symbols_of(runtime, "--dynamic", "--defined-only"))

        headers = "".join(path.read_text() for path in (prefix / "include").rglob("*.hpp"))
        for library in prefix.rglob("libplyx*.so"):
            for name in symbols_of(library, "--dynamic", "--defined-only"):
                self.assertIn("plyx::", name)
                self.assertNotRegex(name, r"^plyx::detail::(Driver|Built|SpecData|Tokenizer)::")
                # A template's name comes after its result's type.
                if private := re.match(r"(?:[\w:]+[&*]? )?plyx::detail::(\w+)", name):
                    self.assertTrue(private[1] in headers or private[1] == "next_code_point", name)

    def test_a_project_with_another_icu_is_told_before_it_links(self):
        (self.dir / "unicode").mkdir()
        self.write("unicode/utypes.h", "")
        self.write("unicode/uvernum.h", '#define U_ICU_VERSION "999.1"\n')
        project = (
            "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n"
            'set(ICU_INCLUDE_DIR ${CMAKE_SOURCE_DIR} CACHE PATH "")\n'
        )
        prefix = f"-DCMAKE_PREFIX_PATH={installed()}"
        self.write("CMakeLists.txt", project + "find_package(plyx REQUIRED COMPONENTS runtime)\n")
        self.configure(".", prefix)
        if list(installed().rglob("libplyx.a")):
            self.write("CMakeLists.txt", project + "find_package(plyx REQUIRED)\n")
            said = " ".join(self.configure(".", prefix, ok=False).split())
            self.assertRegex(said, r"built with ICU \d+, .* ICU 999")

    def test_embed_builds_from_the_installed_package(self):
        self.check_embed(f"-DCMAKE_PREFIX_PATH={installed()}")

    def test_embed_builds_from_the_archive_once_it_is_moved(self):
        self.call(CPACK, "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", "packed")
        (archive,) = (self.dir / "packed").glob("*.tar.gz")
        shutil.unpack_archive(archive, self.dir / "unpacked")
        (top,) = (self.dir / "unpacked").iterdir()
        moved = top.rename(self.dir / "moved here")
        shutil.rmtree(self.dir / "packed")

        self.check_embed(f"-DCMAKE_PREFIX_PATH={moved}")
        self.assertIn("plyx", self.call(moved / "bin" / "plyx", "--version"))
        self.assertIn("MODULE", self.call(moved / "bin" / "ply2plyx", "--help"))
        for path in [*moved.rglob("*.cmake"), *moved.rglob("*.pc")]:
            self.assertNotIn(str(ROOT), path.read_text())

    @needs("git", "pkg-config")
    def test_embed_fetches_plyx_and_installs_it_as_a_shared_library(self):
        """The one test that compiles the library again. It has no tests or examples to build."""
        for folder in ("include", "src", "generator"):
            shutil.copytree(ROOT / folder, self.dir / "plyx" / folder)
        shutil.copy(ROOT / "CMakeLists.txt", self.dir / "plyx")
        git = [
            "git",
            "-C",
            "plyx",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
        ]
        self.call(*git, "init", "-b", "main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "-m", "Add plyx")

        self.check_embed(
            f"-DPLYX_GIT_URL={(self.dir / 'plyx').as_uri()}",
            "-DBUILD_SHARED_LIBS=ON",
            "-DPLYX_INSTALL=ON",
            f"-DCMAKE_INSTALL_LIBDIR={setting('CMAKE_INSTALL_LIBDIR')}",
        )
        self.call(setting("CMAKE_COMMAND"), "--install", "the build", "--prefix", "shared")
        for folder in ("the build", "my app"):
            shutil.rmtree(self.dir / folder)
        moved = (self.dir / "shared").rename(self.dir / "moved")
        self.assertTrue(list(moved.rglob("libplyx.so.0.*")))
        self.assertIn("plyx", self.call(moved / "bin" / "plyx", "--version"))
        self.check_pkg_config(moved)
        self.check_exports(moved)
        self.check_embed(f"-DCMAKE_PREFIX_PATH={moved}", "-DCMAKE_DISABLE_FIND_PACKAGE_ICU=ON")

    @needs("pkg-config")
    def test_pkg_config_gives_all_that_a_program_or_a_plugin_needs(self):
        flags = self.check_pkg_config(installed())
        self.call(*compiler(), "-shared", "-fPIC", "calc.cpp", *flags, "-o", "plugin.so")

    @needs("dpkg-deb", "dpkg-shlibdeps", "file")
    def test_the_deb_holds_the_package_and_names_its_dependencies(self):
        self.call(CPACK, "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", "packed")
        (deb,) = (self.dir / "packed").glob("plyx_*.deb")
        self.assertIn("libicu", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.assertIn("plyx", self.call("root/usr/bin/plyx", "--version"))
        for name in ("plyx.hpp", "plyx-config.cmake", "plyx.pc", "libplyx.*"):
            self.assertTrue(list((self.dir / "root" / "usr").rglob(name)), name)

    def test_it_serves_programs_for_earlier_versions_but_not_for_later_ones(self):
        for version, ok in [("0.0", True), ("99", False)]:
            self.write(
                "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n"
                f"find_package(plyx {version} REQUIRED)\n",
            )
            output = self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}", ok=ok)
        self.assertIn("considered but not accepted", output)

    def test_a_subproject_leaves_its_parent_alone(self):
        self.write("app.cpp", "int main() {}\n")
        commands = []
        for build, line in (
            ("alone", ""),
            ("parent", f'add_subdirectory("{ROOT}" plyx)'),
        ):
            self.write(
                "CMakeLists.txt",
                f"cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n{line}\n"
                "add_executable(app app.cpp)\n",
            )
            self.configure(
                ".",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_DISABLE_FIND_PACKAGE_doctest=ON",
                build=build,
            )
            entries = json.loads((self.dir / build / "compile_commands.json").read_text())
            commands += [entry["command"] for entry in entries if "app.cpp" in entry["file"]]
        self.assertEqual(commands[0], commands[1])
        parts = ("core", "cold", "builder", "no_builder", "backtracking", "lsp", "command")
        targets = {re.search(r"CMakeFiles/(\w+)\.dir", entry["command"])[1] for entry in entries}
        self.assertEqual(
            targets, {"app", "plyx_command"} | {f"plyx_{part}_objects" for part in parts}
        )
        self.call(setting("CMAKE_COMMAND"), "--install", "parent", "--prefix", "prefix")
        self.assertFalse((self.dir / "prefix").exists())


class LinkedTablesTest(ProjectTest):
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
