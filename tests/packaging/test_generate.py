"""Generated source in other projects, and both forms of `plyx_generate`."""

import shutil
import unittest

from projects import STRICT, ProjectTest, installed
from support import BIN, ROOT

SUMS = "t_NUMBER = r'\\d+'\nsum : sum '+' NUMBER | NUMBER\n"
# Text that would end a literal or a comment, or that a compiler would change or warn of.
AWKWARD = (
    '# */ )" "; #error ??/ ??= \\\n# \t\x01\x7f7 é \u202e {} {0} %s\n'
    + f"# {'long ' * 14000}\n"
    + "t_ODD = r'\"\\*/\\\\'\n"
    + "other : ODD '??)' '\"' 'é' '\\0'\n"
)

PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(app CXX)
find_package(plyx REQUIRED)
add_executable(app main.cpp words.cpp)
plyx_generate(TARGET app NAME sums GRAMMAR "the sums.plyx")
plyx_generate(TARGET app NAME word_tables SOURCES words.cpp FUNCTION my::own::words)
add_subdirectory(more)
add_library(greeting STATIC greeting.cpp)
target_link_libraries(app PRIVATE plyx::plyx $<1:greeting>)
target_include_directories(app PRIVATE more)
target_compile_definitions(app PRIVATE "END=\\"'!'\\"")
"""
FILES = {
    "CMakeLists.txt": PROJECT,
    "the sums.plyx": SUMS,
    "more/CMakeLists.txt": "plyx_generate(TARGET app NAME dots GRAMMAR dots.plyx)\n",
    "more/dots.plyx": "%include 'the dot.plyx'\ndots : dot+\n",
    "more/the dot.plyx": "dot : '.'\n",
    "more/word.hpp": '#define WORD "[a-z]+"\n',
    "greeting.cpp": "const char* greeting() { return \"line : 'hi' WORD \"; }\n",
    "words.cpp": """
        #include <plyx/spec.hpp>
        #include <word.hpp>
        const char* greeting();
        namespace my::own { plyx::Spec words() {
            plyx::Spec g;
            g.ignore(" ");
            g.token("WORD", WORD);
            g.rule(std::string(greeting()) + END);
            return g;
        } }
    """,
    "main.cpp": """
        #include <cstdio>
        #include "dots.hpp"
        #include "sums.hpp"
        #include "word_tables.hpp"
        namespace my::own { plyx::Spec words(); }
        void run(const plyx::Spec& spec, const plyx::Tables& tables, const char* text) {
            const auto parser = spec.build_tree({.tables = &tables});
            const bool linked = parser.origin() == plyx::Origin::linked;
            std::printf("%s ", !linked ? "stale" : parser.try_parse(text).ok() ? "yes" : "no");
        }
        int main() {
            run(sums_spec(), sums(), "1-2");
            run(my::own::words(), word_tables(), "hi Bob!");
            run(dots_spec(), dots(), "...");
        }
    """,
}


class GeneratedSourceTest(ProjectTest):
    def test_awkward_text_stays_text_and_the_options_stay_with_the_grammar(self):
        grammar = self.write('a "b" ??-.plyx', SUMS + AWKWARD)
        self.plyx(
            "generate",
            grammar,
            "-o",
            "my-tables.cpp",
            "--start=other",
            "--algorithm=ielr",
        )
        self.plyx(
            "generate",
            self.write("b.y", "%token A\n%%\na : A;\n"),
            "-o",
            "b.cc",
            "--name=y",
        )
        self.plyx("generate", self.write("lexer.plyx", "t_A = 'a'\n"), "-o", "lexer.cpp")
        self.plyx("generate", ROOT / "tests/fixtures/0.2/composed/calls.plyx", "-o", "calls.cpp")
        self.write(
            "all.cpp",
            "".join(
                f'#include "{name}"\n'
                for name in ("my-tables.cpp", "b.cc", "lexer.cpp", "calls.cpp")
            ),
        )
        for program in filter(shutil.which, ("g++", "clang++", "clang++-16")):
            include = f"-I{ROOT / 'include'}"
            self.call(program, "-std=c++20", *STRICT, "-O1", "-fsyntax-only", include, "all.cpp")

        main = r"""
            #include "all.cpp"
            int main() {
                const auto parser = my_tables_spec().build_tree({.tables = &my_tables()});
                parser.parse(std::string("\"*/\\?\?)\"é") + '\0');
                const auto including = calls_spec().build_tree({.tables = &calls()});
                return parser.origin() != plyx::Origin::linked ||
                       including.origin() != plyx::Origin::linked ||
                       including.parse("f(1);").root()[0].field("args")->text() != "1" ||
                       y_spec().build_tree({.tables = &y()}).origin() != plyx::Origin::linked ||
                       lexer_spec().build_lexer({.tables = &lexer()}).origin() != plyx::Origin::linked;
            }
        """
        self.write("main.cpp", main)
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\nfind_package(plyx REQUIRED)\n"
            "add_executable(app main.cpp)\ntarget_link_libraries(app plyx::plyx)\n",
        )
        self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}")
        self.build()
        self.call("the build/app")


class CMakeTest(ProjectTest):
    def setUp(self):
        super().setUp()
        (self.dir / "my app" / "more").mkdir(parents=True)
        for name, text in FILES.items():
            self.write(f"my app/{name}", text)

    def configure_app(self, *options, ok=True):
        return self.configure("my app", f"-DCMAKE_PREFIX_PATH={installed()}", *options, ok=ok)

    def edit(self, name, old, new):
        self.write(f"my app/{name}", FILES[name].replace(old, new))

    def check_edits(self, generator):
        self.configure_app("-G", generator)
        self.build()
        self.assertEqual(self.call("the build/app"), "no no yes ")
        self.assertNotRegex(self.build(), "Generating|Building|Linking")

        self.edit("the sums.plyx", "'+'", "'-'")
        self.edit("more/word.hpp", "a-z", "A-Za-z")
        self.assertNotIn("Generating dots", self.build())
        self.assertEqual(self.call("the build/app"), "yes yes yes ")
        self.assertNotRegex(self.build(), "Generating|Building|Linking")

        self.edit("more/the dot.plyx", "'.'", "','")
        self.assertNotIn("Generating sums", self.build())
        self.assertEqual(self.call("the build/app"), "yes yes no ")

        self.edit("the sums.plyx", "| NUMBER", "| NUMBR")
        for _ in range(2):
            self.assertIn("my app/the sums.plyx:2:24: error:", self.build(ok=False))
        self.edit("the sums.plyx", "", "")
        self.edit("greeting.cpp", "WORD", "WROD")
        self.assertRegex(self.build(ok=False), r"my app/words.cpp:9: error: .*WROD")

    @unittest.skipUnless(shutil.which("ninja"), "needs Ninja")
    def test_ninja_follows_edits(self):
        self.check_edits("Ninja")

    @unittest.skipUnless(shutil.which("make"), "needs Make")
    def test_make_follows_edits(self):
        self.check_edits("Unix Makefiles")

    def logging_script(self, name, command):
        script = self.write(name, f'#!/bin/sh\necho "{name} ran"\nexec {command} "$@"\n')
        script.chmod(0o755)
        return script

    def test_a_cross_build_uses_the_hosts_command_and_the_emulator(self):
        # Naming the system makes CMake take the build for a cross build.
        cross = "-DCMAKE_SYSTEM_NAME=Linux"
        self.assertIn("PLYX_HOST_COMMAND", self.configure_app(cross, ok=False))
        host = self.logging_script("host plyx", f'"{BIN}/plyx"')
        emulator = self.logging_script("emulator", "")
        self.configure_app(
            cross,
            f"-DPLYX_HOST_COMMAND={host}",
            f"-DCMAKE_CROSSCOMPILING_EMULATOR={emulator}",
        )
        output = self.build("--target", "app_sums_source", "app_word_tables_source")
        self.assertEqual((output.count("host plyx ran"), output.count("emulator ran")), (1, 1))

    def test_a_wrong_call_says_what_is_wrong(self):
        for arguments, message in [
            ("TARGET nothing NAME a GRAMMAR a.plyx", "is not a target"),
            ("TARGET app NAME a-b GRAMMAR a.plyx", "is not a C++ identifier"),
            ("TARGET app NAME sums GRAMMAR a.plyx", "already"),
            ("TARGET app NAME a SOURCES words.cpp", "give either"),
            (
                "TARGET app NAME a SOURCES words.cpp FUNCTION f<int>",
                "is not a C++ name",
            ),
            ("TARGET app NAME a GRAMMAR a.plyx b.plyx", "unknown arguments"),
        ]:
            self.write("my app/CMakeLists.txt", f"{PROJECT}plyx_generate({arguments})\n")
            self.assertIn(message, self.configure_app(ok=False))
