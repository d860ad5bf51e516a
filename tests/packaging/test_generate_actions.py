"""`plyx_generate` with a grammar file and a function that adds its actions."""

from projects import ProjectTest, installed

FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(app CXX)
        find_package(plyx REQUIRED)
        add_executable(app main.cpp)
        target_link_libraries(app PRIVATE plyx::runtime)
        plyx_generate(TARGET app NAME calc_tables GRAMMAR "the calc.plyx" SOURCES actions.cpp
            FUNCTION calc::add_actions)
    """,
    "the calc.plyx": """%include 'tokens.plyx'
%left '+' '-'
line : NAME@name '=' expr
expr : expr@left ('+' | '-')@op expr@right -> binary
     | NUMBER
""",
    "tokens.plyx": "t_ignore = ' '\nt_NAME = '[a-z]+'\nt_NUMBER = '[0-9]+'\n",
    "actions.cpp": """#include <plyx/spec.hpp>
        namespace calc { void add_actions(plyx::Spec& g) {
            g.tokens<int>("NUMBER");
            g.action("binary", [](int a, std::string_view op, int b) {
                return op == "+" ? a + b : a - b;
            });
            g.action("line : NAME@name '=' expr", [](std::string name, int value) {
                return name + " is " + std::to_string(value);
            });
        } }
    """,
    "main.cpp": """
        #include <cstdio>
        #include "calc_tables.hpp"
        const auto parser = calc_tables_spec().build<std::string>({.tables = &calc_tables()});
        int main() { std::puts(parser.parse("x = 7 - 2 + 1").c_str()); }
    """,
}

# The file, its old and its new text, and what the message must say.
MISTAKES = [
    ("the calc.plyx", "-> binary", "-> binop", "there is no rule or `-> name` 'binary'"),
    ("the calc.plyx", "line :", "entry :", "there is no rule 'line'"),
    ("the calc.plyx", "| NUMBER", "| NUMBER | '-' expr", "`expr : '-' expr` needs an action"),
    ("the calc.plyx", "| NUMBER", "| NUMBER | NAME", "`expr : NAME` needs an action"),
    ("the calc.plyx", "NAME@name", "NAME@key", "of 'line' does not have the label 'name'"),
    (
        "actions.cpp",
        "int value",
        "double value",
        "`line : NAME@name '=' expr` takes the wrong type",
    ),
]


class ActionsTest(ProjectTest):
    def test_the_program_has_its_actions_and_each_mistake_fails_the_build(self):
        (self.dir / "app").mkdir()
        for name, text in FILES.items():
            self.write(f"app/{name}", text)
        self.configure("app", f"-DCMAKE_PREFIX_PATH={installed()}")
        self.build()
        (self.dir / "app").rename(self.dir / "gone")
        self.assertEqual(self.call("the build/app"), "x is 6\n")
        (self.dir / "gone").rename(self.dir / "app")

        for name, old, new, message in MISTAKES:
            with self.subTest(new):
                self.write(f"app/{name}", FILES[name].replace(old, new))
                printed = self.build(ok=False)
                self.write(f"app/{name}", FILES[name])
                self.assertIn(message, printed)
                self.assertLessEqual(printed.count(": error: "), 2, printed)
