// Repair and completion under `%indent`.
#include <doctest/doctest.h>

#include <string>
#include <utility>
#include <vector>

#include "runtime/repair/support.hpp"

using repair_test::edited;
using repair_test::load;
using repair_test::repairing;
using Strings = std::vector<std::string>;

namespace {

const std::string indented = R"(
%indent
%state text exclusive
t_ignore = ' '
t_ignore_COMMENT = '#.*'
t_NAME = '[a-z]+'
t_OPEN = '"' -> push(text)
t_text_CLOSE = '"' -> pop
t_text_TEXT = r'[^"\n]+'
all : line*
line : NAME '=' value NEWLINE | 'if' value ':' (line | NEWLINE INDENT line+ DEDENT)
value : NAME | OPEN TEXT CLOSE | NAME '(' [value+ % ','] ')')";

}  // namespace

TEST_CASE("completion and repair know the indentation") {
    const auto parser = load(R"(
%indent NEWLINE INDENT DEDENT
t_ignore = ' '
all : line*
line : 'pass' NEWLINE | 'do' ':' NEWLINE INDENT line+ DEDENT)")
                            .build_tree({.cache = false});
    const std::string text = "do\n  pass\n  do:\n    ";
    CHECK(parser.complete(text, text.size()).terminals == Strings{"'pass'", "'do'"});
    CHECK(parser.complete(text + "pa", text.size() + 2).terminals.size() == 2);
    CHECK(parser.complete("pass", 4).span.size() == 4);
    CHECK(parser.complete("do", 2).terminals == Strings{"'pass'", "'do'", "$end"});
    CHECK(edited(text + "pass", parser.try_parse(text + "pass", repairing).diagnostics()) ==
          "do:\n  pass\n  do:\n    pass");
}

TEST_CASE("completion starts a line with a token whose text is sure") {
    const auto parser = load(R"(
%indent
t_ignore = ' '
t_STRING = r'(["|])[a-z]*\1'
t_NAME = '[a-z]+'
all : line+
line : STRING NEWLINE | NAME ':' NEWLINE INDENT line+ DEDENT)")
                            .build_tree({.cache = false});
    CHECK(parser.complete("a:\n  ", 5).terminals == Strings{"STRING", "NAME"});
}

TEST_CASE("a bracket that lacks its partner does not join the lines after it") {
    const std::string rest = "  x = y\nif z:\n  x = f(a,\nb\n)\n";
    for (const std::string& grammar : {indented, indented + "\n%contextual"}) {
        const auto parser = load(grammar).build_tree({.cache = false, .trivia = true});
        for (const auto& [broken, wanted] :
             {std::pair{"if a:\n  x = f(a\n", "if a:\n  x = f(a)\n"},
              {"if a:\n  x = f(g(a # b\r\n\r\n", "if a:\n  x = f(g(a)) # b\r\n\r\n"},
              {"if a:\n  x ( = y\n", "if a:\n  x  = y\n"},
              {"if f(a:\n", "if f(a):\n"},
              {"if f(a\n     b):\n", "if f(a,\n     b):\n"},
              {"if f(a,\n):\n", "if f(a,a\n):\n"}}) {
            const auto result = parser.try_parse(broken + rest, repairing);
            CHECK(result.diagnostics().size() == 1);
            CHECK(edited(broken + rest, result.diagnostics()) == wanted + rest);
            CHECK(repair_test::spells(result.value()));
        }
    }
}

TEST_CASE("completion tells a bracket that was left open from one that is being filled") {
    const auto parser = load(indented).build_tree({.cache = false});
    const auto at_end = [&](const std::string& text) {
        return parser.complete(text, text.size()).terminals;
    };
    CHECK(at_end("x = f(a\ny = b\ni") == at_end("i"));
    CHECK(at_end("x = f(a\ni") == at_end("x = f(a "));
}

TEST_CASE("a string that is open at the end of the input is one error") {
    const auto parser = load(indented).build_tree({.cache = false});
    for (const std::string end : {"", "\n"}) {
        const auto errors = parser.try_parse("x = \"a" + end, repairing).diagnostics();
        CHECK(errors.size() == 1);
        CHECK(edited("x = \"a" + end, errors) == "x = \"a\"" + end);
    }
}
