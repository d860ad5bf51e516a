"""A view that outlives its text is caught, by the compiler or by a sanitizer."""

from projects import BUILD, ProjectTest, compiler
from support import ROOT

TEMPORARY = """
#include <plyx/plyx.hpp>
using Words = std::vector<std::string_view>;
std::size_t use(const plyx::Parser<Words>& parser) {
    const auto result = parser.try_parse(plyx::Source::read("kept"));
    return result.value().size() + parser.parse(plyx::Source::read("lost")).size();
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
    def test_a_view_of_a_temporary_gets_one_error_that_says_what_to_do(self):
        self.write("a.cpp", TEMPORARY)
        flags = ["-std=c++20", "-fsyntax-only", f"-I{ROOT}/include"]
        printed = self.call(*compiler(), *flags, "a.cpp", ok=False)
        lines = [line.split(":")[1] for line in printed.splitlines() if "error:" in line]
        self.assertEqual(lines, ["6"])
        self.assertIn("keep the text in a variable", printed)

    def test_a_sanitizer_catches_a_view_that_outlives_a_write(self):
        self.write("a.cpp", STALE)
        libraries = [f"-L{BUILD}/src", f"-Wl,-rpath,{BUILD}/src", "-lplyx", "-lboost_regex"]
        libraries += ["-licui18n", "-licuuc", "-licudata"]
        flags = ["-std=c++20", "-fsanitize=address", f"-I{ROOT}/include"]
        self.call(*compiler(), *flags, "a.cpp", *libraries, "-o", "stale")
        printed = self.call("./stale", ok=False)
        self.assertTrue(printed.startswith("one;\n"), printed)
        self.assertIn("heap-use-after-free", printed)
