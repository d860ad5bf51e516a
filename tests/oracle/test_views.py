"""A view that outlives its text is caught, by the compiler or by a sanitizer."""

import shutil
import unittest

from projects import BUILD, ProjectTest, compiler
from support import ROOT

TEMPORARY = """
#include <plyx/plyx.hpp>
std::string make();
std::size_t use(const plyx::Parser<std::string_view>& views, const plyx::Parser<int>& numbers) {
    const std::string kept = make();
    const std::string_view valid = views.parse(kept), literal = views.parse("a");
    const int number = numbers.parse(make());
    const std::size_t size = views.parse(make()).size();
    const std::string_view dangling = views.parse(make());
    const auto result = views.try_parse(make());
    return valid.size() + literal.size() + number + size + dangling.size() + result.ok();
}
"""

STALE = """
#include <iostream>
#include <plyx/plyx.hpp>
int main() {
    std::string_view first;
    plyx::Spec g;
    g.token("LINE", "[a-z]*;");
    g.rule("all : '!' LINE", [&](std::string_view line) { first = line; });
    auto stream = g.build<void>().stream("socket");
    stream.write("!one;");
    std::cout << std::string(first) << std::endl;
    stream.write(" ");
    return first.front();
}
"""


class ViewsTest(ProjectTest):
    @unittest.skipUnless(shutil.which("clang++-16"), "only clang has the warning")
    def test_a_view_of_a_temporary_gets_a_warning_and_valid_code_none(self):
        self.write("a.cpp", TEMPORARY)
        flags = ["-std=c++20", "-Wall", "-fsyntax-only", f"-I{ROOT}/include"]
        printed = self.call("clang++-16", *flags, "a.cpp")
        warned = [line.split(":")[1] for line in printed.splitlines() if "warning:" in line]
        self.assertEqual(warned, ["9", "10"])

    def test_a_sanitizer_catches_a_view_that_outlives_a_write(self):
        self.write("a.cpp", STALE)
        libraries = [f"-L{BUILD}/src", f"-Wl,-rpath,{BUILD}/src", "-lplyx", "-lboost_regex"]
        libraries += ["-licui18n", "-licuuc", "-licudata"]
        flags = ["-std=c++20", "-fsanitize=address", f"-I{ROOT}/include"]
        self.call(*compiler(), *flags, "a.cpp", *libraries, "-o", "stale")
        printed = self.call("./stale", ok=False)
        self.assertTrue(printed.startswith("one;\n"), printed)
        self.assertIn("heap-use-after-free", printed)
