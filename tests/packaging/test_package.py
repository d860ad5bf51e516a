"""Builds and runs programs outside the checkout, in each way that plyx can be had."""

import json
import re
import shutil
from pathlib import Path

from projects import BUILD, ConsumerTest, compiler, installed, setting
from support import ROOT, needs

CPACK = Path(setting("CMAKE_COMMAND")).with_name("cpack")
PROJECT = "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)"


class PackageTest(ConsumerTest):
    def configure_lines(self, *lines, options=(), ok=True):
        """Configures a project of these lines on the installed package, and returns its output."""
        self.write("CMakeLists.txt", "\n".join([PROJECT, *lines, ""]))
        said = self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}", *options, ok=ok)
        return " ".join(said.split())

    def test_a_project_with_another_icu_is_told_before_it_links(self):
        (self.dir / "unicode").mkdir()
        self.write("unicode/utypes.h", "")
        self.write("unicode/uvernum.h", '#define U_ICU_VERSION "999.1"\n')
        icu = 'set(ICU_INCLUDE_DIR ${CMAKE_SOURCE_DIR} CACHE PATH "")'
        self.configure_lines(icu, "find_package(plyx REQUIRED COMPONENTS runtime lsp)")
        is_static = bool(list(installed().rglob("libplyx.a")))
        wanted = "" if is_static else "COMPONENTS backtracking"
        said = self.configure_lines(icu, f"find_package(plyx REQUIRED {wanted})", ok=False)
        self.assertRegex(said, r"built with ICU \d+, .* ICU 999")

    def test_a_component_is_found_only_if_it_exists(self):
        said = self.configure_lines(
            "find_package(plyx REQUIRED COMPONENTS plyx command OPTIONAL_COMPONENTS lsp gui)",
            'message("found: ${plyx_command_FOUND} ${plyx_lsp_FOUND} ${plyx_gui_FOUND}")',
        )
        self.assertIn("found: TRUE TRUE FALSE", said)
        said = self.configure_lines("find_package(plyx REQUIRED COMPONENTS runtim)", ok=False)
        self.assertIn("plyx has no component 'runtim'", said)

    def test_finding_plyx_leaves_the_callers_boost_variables_alone(self):
        said = self.configure_lines(
            "set(Boost_LIBRARIES mine)",
            "find_package(plyx REQUIRED)",
            'message("libraries: ${Boost_LIBRARIES}.")',
        )
        self.assertIn("libraries: mine.", said)

    def interface_boost(self):
        """Writes a Boost package like those of vcpkg and Conan, and returns the option for it."""
        config = "".join(path.read_text() for path in installed().rglob("plyx-config.cmake"))
        version = re.search(r"Boost (\d+\.\d+)", config)[1]
        (self.dir / "boost").mkdir()
        self.write("boost/BoostConfig.cmake", "add_library(Boost::regex INTERFACE IMPORTED)\n")
        self.write(
            "boost/BoostConfigVersion.cmake",
            f"set(PACKAGE_VERSION {version}.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n",
        )
        return f"-DBoost_DIR={self.dir / 'boost'}"

    def test_a_project_may_have_a_boost_that_is_only_headers(self):
        self.write("app.cpp", "int main() {}\n")
        self.configure_lines(
            "find_package(plyx REQUIRED COMPONENTS runtime backtracking)",
            "add_executable(app app.cpp)",
            "target_link_libraries(app PRIVATE plyx::runtime)",
            options=[self.interface_boost()],
        )
        self.assertNotIn("boost_regex", self.build("--verbose"))

    def test_plyx_asks_for_no_library_or_flag_that_its_toolchain_lacks(self):
        real = setting("CMAKE_CXX_COMPILER")
        plain = self.write(
            "c++",
            '#!/bin/sh\ncase "$*" in *push-state* | *interposition*) exit 1 ;; esac\n'
            f'exec "{real}" "$@"\n',
        )
        plain.chmod(0o755)
        options = ["-DPLYX_BUILD_TESTS=OFF", "-DPLYX_BUILD_EXAMPLES=OFF", self.interface_boost()]
        self.configure(ROOT, f"-DCMAKE_CXX_COMPILER={plain}", *options)
        build = self.dir / "the build"
        commands = (build / "compile_commands.json").read_text()
        self.assertIn("-fno-tree-slp-vectorize", commands)
        self.assertNotIn("interposition", commands)
        (exported,) = build.rglob("plyx-backtracking-targets.cmake")
        self.assertIn("ICU::uc", exported.read_text())
        self.assertNotIn("push-state", exported.read_text())
        self.assertIn("-lplyx", (build / "installed/plyx.pc").read_text())
        self.assertNotIn("boost_regex", (build / "installed/plyx.pc").read_text())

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
        for name in (
            "plyx.hpp",
            "plyx-config.cmake",
            "plyx.pc",
            "plyx-backtracking.pc",
            "libplyx.*",
        ):
            self.assertTrue(list((self.dir / "root" / "usr").rglob(name)), name)

    def test_it_serves_programs_for_earlier_versions_but_not_for_later_ones(self):
        self.configure_lines("find_package(plyx 0.2 REQUIRED)")
        said = self.configure_lines("find_package(plyx 99 REQUIRED)", ok=False)
        self.assertIn("considered but not accepted", said)

    def test_a_subproject_leaves_its_parent_alone(self):
        self.write("app.cpp", "int main() {}\n")
        commands = []
        for build, line in (
            ("alone", ""),
            ("parent", f'add_subdirectory("{ROOT}" plyx)'),
        ):
            self.write("CMakeLists.txt", f"{PROJECT}\n{line}\nadd_executable(app app.cpp)\n")
            self.configure(
                ".",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_DISABLE_FIND_PACKAGE_doctest=ON",
                build=build,
            )
            entries = json.loads((self.dir / build / "compile_commands.json").read_text())
            commands += [entry["command"] for entry in entries if "app.cpp" in entry["file"]]
        self.assertEqual(commands[0], commands[1])
        targets = {re.search(r"CMakeFiles/(\w+)\.dir", entry["command"])[1] for entry in entries}
        self.assertIn("plyx_api_objects", targets)
        self.assertEqual({t for t in targets if not re.match(r"plyx_\w+_objects", t)}, {"app"})
        self.call(setting("CMAKE_COMMAND"), "--install", "parent", "--prefix", "prefix")
        self.assertFalse((self.dir / "prefix").exists())
