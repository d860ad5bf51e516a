"""A wrong signature gets one static_assert that says what to do, and no other error."""

import re

from projects import ProjectTest, compiler
from support import ROOT

MISTAKES = {
    'g.rule("a : A", [](auto a) { return a; })': "no `auto` parameter",
    'g.rule("a : A", [n = 0](Token) mutable { return ++n; })': "not `mutable`",
    'g.rule("a : A", [](Production&, Token) {})': "not both",
    'g.rule<std::vector<int>>("a : A", [](int n) { return n; })': "does not convert",
    'g.rule<int>("a : A", [](Token) {})': "does not convert",
    'g.rule<int>("a : A")': "needs an action",
    'g.token("A", "a", [](std::string text) { return text; })': "takes a plyx::Lexeme&",
    'g.token<int>("A", "a", [](Lexeme& t) { return t.text(); })': "does not convert",
    'g.token<bool>("A", "a")': "needs a number or string type",
}


class MistakesTest(ProjectTest):
    def test_each_gets_one_error(self):
        head = "#include <plyx/plyx.hpp>\nusing namespace plyx;\n"
        for statement, advice in MISTAKES.items():
            with self.subTest(statement):
                self.write("a.cpp", f"{head}void f(Spec& g) {{ {statement}; }}")
                flags = ["-std=c++20", "-fsyntax-only", f"-I{ROOT}/include"]
                (error,) = re.findall(
                    "error: .*", self.call(*compiler(), *flags, "a.cpp", ok=False)
                )
                self.assertIn(advice, error)
