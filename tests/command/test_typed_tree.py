"""`plyx generate --ast`, and what the compiler says when the code and the grammar part ways."""

import re

from projects import STRICT, ProjectTest, compiler
from support import ROOT

JOBS = (ROOT / "tests" / "runtime" / "tree" / "jobs.plyx").read_text()
USER = """#include "jobs_tables.hpp"
int wait(jobs::Wait step) { return step.time().as<jobs::Number>() ? 1 : 2; }
std::size_t size(jobs::Job job) { return job.name().text().size(); }
int cost(jobs::Step step) {
    return step.visit([](jobs::Run) { return 1; }, [](const auto&) { return 0; });
}
int depth(jobs::Expr e) {
    return e.visit([](jobs::Number) { return 0; }, [](jobs::Binary b) { return depth(b.left()); });
}
jobs::Step first(jobs::Job job) { return job.steps().front(); }
jobs::Expr left(jobs::Binary sum) { return sum.left(); }
"""


class TypedTreeTest(ProjectTest):
    def generate(self, grammar, *options, space="jobs", status=0):
        self.write("jobs.plyx", grammar)
        arguments = ["generate", "jobs.plyx", "--ast", space, "-o", "jobs_tables.cpp", *options]
        return self.plyx(*arguments, status=status).stderr

    def compile(self, path, *flags, ok=True):
        command = [*compiler(), "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", *flags, path]
        return self.call(*command, ok=ok)

    def test_a_change_of_the_grammar_fails_the_build_with_an_error_that_names_the_rule(self):
        self.write("user.cpp", USER)
        self.generate(JOBS)
        self.compile("user.cpp")
        changed = (
            JOBS.replace("-> run", "-> start")
            .replace("NAME@name", "NAME@title")
            .replace("expr@time", "job@time expr")
            .replace("-> binary", "-> binary | '(' expr ')' -> group")
        )
        self.generate(changed)
        errors = re.findall(
            r"(?m)^(\S+?):(\d+):\d+: error: (.*)", self.compile("user.cpp", ok=False)
        )
        in_user = {
            int(line): message for file, line, message in reversed(errors) if file == "user.cpp"
        }
        self.assertRegex(in_user[2], r"jobs::Job.*\bas\b|\bas\b.*jobs::Job")
        self.assertRegex(in_user[3], r"jobs::Job.*\bname\b|\bname\b.*jobs::Job")
        self.assertRegex(in_user[5], r"\bRun\b")
        self.assertTrue(any("VisitHasNoCaseFor<jobs::Group>" in error[2] for error in errors))

    def test_a_visit_that_misses_a_case_gets_one_short_error(self):
        self.write("user.cpp", USER)
        self.generate(JOBS + "     | '(' expr ')' -> group\n")
        printed = self.compile("user.cpp", ok=False)
        (error,) = re.findall("error: .*", printed)
        self.assertIn("VisitHasNoCaseFor<jobs::Group>", error)
        self.assertIn("user.cpp:8:", printed)
        self.assertLess(printed.count("\n"), 20)

    def test_a_clash_of_names_is_an_error_with_its_place_and_writes_nothing(self):
        cases = {
            "s : if_then | IfThen\nif_then : 'a'\nIfThen : 'b'": "3:1: .* the class IfThen",
            "s : 'a' -> s | 'b'": "1:12: .*`-> s` and the rule `s`",
            "s : 'a' | plain_s\nplain_s : 'b'": "2:1: .* the class PlainS",
            "s : error | 'a' -> Error": "1:20: .* the class Error",
            "s : 'a'@else 'b'@else_": "1:5: .* the accessor S::else_",
            "t_A = 'x'\ns : t<A> t<a>\nt<X> : '(' X\na : 'a'": r"3:1: .* the class TA",
            "ast : 'a'": "1:1: .* cannot be called 'Ast'",
            "s : _1\n_1 : 'a'": "2:1: .* cannot be called '1'",
        }
        for grammar, message in cases.items():
            with self.subTest(grammar):
                self.assertRegex(self.generate(grammar, status=2), "jobs.plyx:" + message)
                self.assertFalse((self.dir / "jobs_tables.hpp").exists())

    def test_a_namespace_must_be_one_that_cpp_allows(self):
        for space in ["class", "a::", "a b", "jobs_tables"]:
            self.assertIn("name", self.generate(JOBS, space=space, status=2))
        self.assertIn("at least one production", self.generate("t_A = 'a'", status=2))

    def test_the_text_of_a_grammar_stays_text_in_the_comments(self):
        long = " ".join([r"'\\ ' '??/ ' '*/'"] * 20)
        grammar = f"s : {long} '\\n#error' ('a' # a comment \\\n | t<'\"'>)@x\nt<X> : X 'b'"
        self.assertEqual(self.generate(grammar, space="deep::jobs"), "")
        self.compile("jobs_tables.cpp", *STRICT)

    def test_real_languages_generate_without_a_warning(self):
        for path in sorted((ROOT / "examples" / "languages").glob("*.plyx")):
            with self.subTest(path.name):
                self.assertNotIn("warning", self.generate(path.read_text()))
