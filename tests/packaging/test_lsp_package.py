"""The installed `plyx::lsp`, on the runtime and on the whole library."""

from lsp_client import Client
from projects import ProjectTest, installed, symbols_of

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(app CXX)
find_package(plyx REQUIRED)
add_executable(small main.cpp spec.cpp)
target_link_libraries(small PRIVATE plyx::runtime plyx::lsp)
target_compile_definitions(small PRIVATE LINKED)
plyx_generate(TARGET small NAME tables SOURCES spec.cpp FUNCTION make_spec)
add_executable(whole main.cpp spec.cpp)
target_link_libraries(whole PRIVATE plyx::lsp)
"""
SPEC = r"""
#include <cstdio>
#include <plyx/plyx.hpp>
plyx::Spec make_spec() {
    plyx::Spec g;
    g.token("WORD", "[a-z]+");
    g.rule("item : WORD ';'", [](std::string_view) { std::puts(""), std::fflush(stdout); });
    g.highlight("string WORD");
    g.outline("class item");
    return g;
}
"""
MAIN = """
#include <plyx/lsp.hpp>
#include <plyx/plyx.hpp>
plyx::Spec make_spec();
#ifdef LINKED
#include "tables.hpp"
int main() { return plyx::serve(make_spec().build({.tables = &tables()})); }
#else
int main() { return plyx::serve(make_spec().build()); }
#endif
"""


class LspPackageTest(ProjectTest):
    def test_it_serves_with_either_library_and_keeps_what_actions_print_off_the_protocol(self):
        for name, text in (("CMakeLists.txt", PROJECT), ("spec.cpp", SPEC), ("main.cpp", MAIN)):
            self.write(name, text)
        self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}")
        self.build()
        for name in ("small", "whole"):
            program = self.dir / "the build" / name
            client = Client([program]).initialize()
            self.addCleanup(client.close)
            self.assertEqual(len(client.open("a", "word")), 1)
            self.assertEqual(client.colours("a"), [(0, 0, 4, "string")])
            self.assertEqual([one["name"] for one in client.ask("documentSymbol", "a")], ["word"])
            builds = any("build_parser_tables" in symbol for symbol in symbols_of(program))
            self.assertEqual(builds, name == "whole")
