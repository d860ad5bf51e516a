// Repair of a line that ends in a pushed lexer state, such as a string's.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "common/paths.hpp"
#include "runtime/glr/support.hpp"
#include "runtime/repair/support.hpp"

using glr_test::repeated;
using plyx::test::source_path;
using repair_test::edited;
using repair_test::load;
using repair_test::repairing;

TEST_CASE("a string that its line leaves open is closed there, with what it has swallowed") {
    const auto parser = plyx::Spec::load(source_path("examples/languages/hcl.plyx").string())
                            .build_tree({.cache = false});
    const std::string rest = "\n\"c\",\n]\nd = \"e\"\n";
    for (const auto& [broken, wanted] :
         {std::pair{"a = [\n\"b c," + rest, "a = [\n\"b c,\"," + rest},
          {"a = [\"b c]\nc = [\"d\"]\n", "a = [\"b c]\"\n]\nc = [\"d\"]\n"},
          {"a = \"%{if x}b\nc = \"d\"\n", "a = \"%{if x}b%{endif\n}\"\nc = \"d\"\n"}}) {
        const auto result = parser.try_parse(broken, repairing);
        CHECK(result.diagnostics().size() == 1);
        CHECK(edited(broken, result.diagnostics()) == wanted);
    }
    const plyx::Completion inside = parser.complete("a = \"\nb = 1\n", 5, repairing);
    CHECK(std::ranges::count(inside.terminals, "TEXT") == 1);
}

TEST_CASE("each state that is pushed over itself gets one closer, and the note stays short") {
    const auto parser = load(R"(
%state inner exclusive
t_END = r'\n'
t_B = 'b'
t_ANY_OPEN = '<' -> push(inner)
t_inner_CLOSE = '>' -> pop
t_inner_A = 'a'
all : (nest END | B END)*
nest : OPEN nest CLOSE | A)")
                            .build_tree({.cache = false});
    for (const std::size_t depth : {1, 2, 8, 200}) {
        const std::string open = repeated("<", depth) + "a";
        const auto errors = parser.try_parse(open + "\nb\n", repairing).diagnostics();
        REQUIRE(errors.size() == 1);
        CHECK(edited(open + "\nb\n", errors) == open + repeated(">", depth) + "\nb\n");
        REQUIRE(errors[0].notes.size() == 1);
        CHECK(errors[0].notes[0].size() < 200);
    }
}

TEST_CASE("a bracket whose state is closed no longer joins the lines") {
    const auto parser = load(R"(
%indent
%state inner exclusive
t_NAME = '[a-z]+'
t_OPEN = r'\[' -> push(inner)
t_inner_CLOSE = r'\]' -> pop
t_inner_TEXT = '[a-z]+'
all : (NAME [OPEN TEXT CLOSE] NEWLINE)*)")
                            .build_tree({.cache = false});
    const std::string text = "f[a\ng\nh\n";
    CHECK(edited(text, parser.try_parse(text, repairing).diagnostics()) == "f[a]\ng\nh\n");
}
