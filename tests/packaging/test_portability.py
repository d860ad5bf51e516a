"""plyx compiles where other programs have to: after their macros, and with no compiler extension."""

import json
import re

from projects import STRICT, ProjectTest, compiler
from support import ROOT

# Qt's keywords, and the macros of <windows.h> that most often take a name.
MACROS = """
#define emit
#define slots
#define signals public
#define foreach(variable, container) for (variable : container)
#define forever for (;;)
#define interface struct
#define small char
#define near
#define far
#define IN
#define OUT
#define ERROR 0
"""
AFTERWARDS = "void changed();\nvoid notify() { emit changed(); }\n"

SKIPPING = """
#include <plyx/detail/skip.hpp>
#include <string>
int main() {
    using plyx::detail::RangeTest;
    for (std::size_t length = 0; length < 40; ++length) {
        for (int byte = 0; byte < 256; ++byte) {
            const std::string text = std::string(length, 'k') + char(byte) + std::string(32, '+');
            const bool goes_on = (byte >= 'a' && byte <= 'z') || byte == '_';
            const std::size_t end = plyx::detail::skip_run(
                text.data(), 0, text.size(), RangeTest::of('a', 26), RangeTest::of('_', 1));
            if (end != length + (goes_on ? 1 : 0)) return 1;
        }
    }
}
"""
FLAGS = ["-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/src"]


class PortabilityTest(ProjectTest):
    def test_the_headers_compile_after_the_macros_of_qt_and_windows_and_leave_them_alone(self):
        headers = sorted((ROOT / "include" / "plyx").rglob("*.hpp"))
        includes = "".join(f'#include "{path}"\n' for path in headers)
        self.write("a.cpp", MACROS + includes + AFTERWARDS)
        self.call(*compiler(), *FLAGS, "-fsyntax-only", "a.cpp")

    def test_the_scanner_needs_no_compiler_extension(self):
        portable = [*compiler(), *FLAGS, "-DPLYX_PORTABLE"]
        self.write("a.cpp", SKIPPING)
        self.call(*portable, *STRICT, "a.cpp", "-o", "skipping")
        self.call("./skipping")
        self.call(*portable, "-fsyntax-only", ROOT / "src/runtime/scanner/batch_run.cpp")

    def test_generated_parsers_need_no_compiler_extension(self):
        test = ROOT / "tests/runtime/generated/byte_runs_test.cpp"
        defines = ["-DPLYX_PORTABLE", "-DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"]
        self.call(*compiler(), *FLAGS, *defines, test, "-o", "byte_runs")
        self.call("./byte_runs")

    def test_the_vcpkg_manifest_has_the_projects_version(self):
        version = re.search(r"project\(plyx VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[
            1
        ]
        self.assertEqual(json.loads((ROOT / "vcpkg.json").read_text())["version"], version)
