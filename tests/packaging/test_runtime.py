"""Programs on plyx::runtime, built outside the checkout from the installed package."""

import re
import shlex

from projects import ProjectTest, compiler, installed, setting
from support import ROOT

README_CALCULATOR = re.search(r"(?s)```cpp\n(.*?)```", (ROOT / "README.md").read_text())[1]
SYSTEM_LIBRARIES = r"lib(c|m|stdc\+\+|gcc_s|plyx_runtime)\.so"

# It has a conflict, a character's name, and a name that is not ASCII.
SUMS = """t_ignore = ' '
t_N = r'\\d+'
größe : größe '\\N{DAGGER}' größe | N
"""
LOADED = """
#include <iostream>
#include "sums.hpp"
// This is built before `main`, and perhaps before the generated file's own variables.
const auto early = sums_spec().build_tree({.tables = &sums()});
int main() {
    early.parse("1 † 2");
    plyx::Spec g = sums_spec();
    g.tokens<int>("N");
    g.action("größe : größe '†' größe", [](int a, int b) { return a + b; });
    const auto parser = g.build<int>({.tables = &sums()});
    for (const auto& warning : parser.warnings()) std::cout << warning;
    std::cout << parser.parse("40 † 2") << '\\n';
    g.rule("größe : '-' N");
    try {
        g.build<int>({.tables = &sums()});
    } catch (const plyx::GrammarError& error) {
        std::cout << error.diagnostics()[0].code;
    }
}
"""
PAIRS = r"""
#include <plyx/spec.hpp>
plyx::Spec pairs() {
    plyx::Spec g;
    g.token<std::string>("PAIR", R"((\w+)=\1)");
    g.rule("pair : PAIR", [](TYPE text) { return text; });
    return g;
}
"""
PAIRS_MAIN = """
#include <iostream>
#include <plyx/spec.hpp>
#include "pair_tables.hpp"
plyx::Spec pairs();
int main() {
    std::cout << pairs().build<std::string>({.tables = &pair_tables()}).parse("é=é") << '\\n';
    plyx::Spec stale = pairs();
    stale.literals("!");
    for (const plyx::Tables* tables : {&pair_tables(), static_cast<const plyx::Tables*>(nullptr)}) {
        try {
            stale.build_tree({.tables = tables});
        } catch (const plyx::GrammarError& error) {
            std::cout << error.diagnostics()[0].code << ": " << error.diagnostics()[0].message << '\\n';
        }
    }
}
"""


class RuntimeTest(ProjectTest):
    def make_project(self, sources, generate):
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\nfind_package(plyx REQUIRED)\n"
            f"add_executable(app {sources})\ntarget_link_libraries(app PRIVATE plyx::runtime)\n"
            f"plyx_generate(TARGET app {generate})\n",
        )
        self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}")

    def other_libraries_of(self, program):
        needed = re.findall(r"\(NEEDED\).*\[(.+)\]", self.call("readelf", "-d", program))
        self.assertTrue(needed)
        return [name for name in needed if not re.match(f"{SYSTEM_LIBRARIES}|ld-", name)]

    def test_the_readmes_calculator_loads_only_the_c_and_cxx_libraries(self):
        head, rules, rest = re.split(r"int main\(\) \{\n|\n\n(?=    const plyx)", README_CALCULATOR)
        self.write("calc.cpp", f"{head}plyx::Spec make_spec() {{\n{rules}\nreturn g; }}\n")
        rest = rest.replace("g.build<double>()", "make_spec().build<double>({.tables = &linked()})")
        self.write(
            "main.cpp",
            f'{head}#include "linked.hpp"\nplyx::Spec make_spec();\nint main() {{\n{rest}',
        )
        self.make_project("main.cpp calc.cpp", "NAME linked SOURCES calc.cpp FUNCTION make_spec")
        self.build()
        self.assertRegex(self.call("the build/app"), "^6\n<input>:1:10: error: unexpected")
        self.assertEqual(self.other_libraries_of("the build/app"), [])

    def test_a_grammar_file_takes_actions_and_warns_as_with_the_whole_library(self):
        self.write("sums.plyx", SUMS)
        self.write("main.cpp", LOADED)
        self.make_project("main.cpp", "NAME sums GRAMMAR sums.plyx")
        self.build()
        warnings = self.plyx("check", "sums.plyx").stderr
        self.assertIn("conflict", warnings)
        self.assertEqual(self.call("the build/app"), warnings + "42\nstale-tables")
        self.assertEqual(self.other_libraries_of("the build/app"), [])

        libraries = installed() / setting("CMAKE_INSTALL_LIBDIR")
        env = {"PKG_CONFIG_PATH": str(libraries / "pkgconfig"), "LD_LIBRARY_PATH": str(libraries)}
        flags = shlex.split(self.call("pkg-config", "--libs", "plyx-runtime", env=env))
        self.call(*compiler(), *(self.dir / "the build").glob("*/app.dir/**/*.o"), *flags)
        self.assertIn("42", self.call("./a.out", env=env))

    def test_boost_comes_with_a_rule_that_needs_it_and_a_wrong_type_fails_the_build(self):
        self.write("main.cpp", PAIRS_MAIN)
        self.write("pairs.cpp", PAIRS.replace("TYPE", "int"))
        self.make_project(
            "main.cpp pairs.cpp", "NAME pair_tables SOURCES pairs.cpp FUNCTION pairs CHECK_TYPES"
        )
        self.assertRegex(self.build(ok=False), r"pairs.cpp:6: error: .*\bint\b")

        self.write("pairs.cpp", PAIRS.replace("TYPE", "std::string"))
        self.build()
        self.assertRegex(
            self.call("the build/app"),
            "^é=é\nstale-tables: .* cannot build any\nno-tables: .* cannot build any\n$",
        )
        self.assertIn("libicu", " ".join(self.other_libraries_of("the build/app")))
