"""A debugger's `catch throw` stops only where something is wrong."""

from projects import BUILD, ProjectTest, compiler
from support import ROOT

# The linker sends each `throw` of the static library here.
PROGRAM = """
#include <cstdlib>
#include <plyx/plyx.hpp>
extern "C" void __wrap___cxa_throw(void*, void*, void (*)(void*)) { std::abort(); }
int main(int count, char** paths) {
    for (int i = 1; i < count; ++i) {
        for (int round = 0; round < 2; ++round)
            (void)plyx::Spec::load(paths[i]).build_tree({.cache_dir = "cache"}).try_parse("?");
    }
}
"""
# It has a name of a character, a rule on Boost.Regex, a conflict, and options that are folded.
ODD = r"""
t_DOT = r'\N{BULLET}'
t_TWICE = r'(\w+)(?<!ab)\1'
e : e DOT e | TWICE 'a'? 'b'? 'c'? 'd'? 'e'? 'f'? ';'
"""


class DebuggingTest(ProjectTest):
    def test_a_build_that_succeeds_throws_nothing_with_or_without_the_cache(self):
        self.write("a.cpp", PROGRAM)
        libraries = [f"-L{BUILD}/src", "-lplyx", "-lboost_regex", "-licui18n", "-licuuc"]
        flags = ["-std=c++20", f"-I{ROOT}/include", "-Wl,--wrap=__cxa_throw"]
        self.call(*compiler(), *flags, "a.cpp", *libraries, "-o", "quiet")
        languages = [ROOT / "examples/languages" / name for name in ("lua.plyx", "hcl.plyx")]
        self.call("./quiet", self.write("odd.plyx", ODD), *languages)
        self.assertNotIn("error", self.call("./quiet", self.write("bad.plyx", "%no"), ok=False))
