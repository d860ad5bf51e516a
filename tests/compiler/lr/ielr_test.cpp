#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>

#include "common/language.hpp"
#include "plyx/plyx.hpp"

namespace plyx::test {
namespace {

// Only LALR has a conflict in `t`. Beside it, each of `keywords` terminals is a conflict between
// `p` and `q`, which IELR traces back through a chain of `length` states.
std::string ambiguous_grammar(int keywords, int length) {
    std::string text = R"(
s : t | 'm' p0 k | 'm' q0 k | 'n' p0 k | 'n' q0 'z'
t : 'a' x 'c' | 'a' y 'd' | 'b' y 'c' | 'b' x 'd'
x : 'e'
y : 'e'
k : 'k')";
    for (int i = 0; i < keywords; ++i) text += " | 'k" + std::to_string(i) + "'";
    for (const char* rule : {"\np0 :", "\nq0 :"}) {
        text += rule;
        for (int i = 0; i < length; ++i) text += " 'w'";
    }
    return text + '\n';
}

bool hints_at_ielr(const ParserBase& parser) {
    return std::ranges::any_of(parser.warnings(), [](const Diagnostic& warning) {
        return warning.render().find("only LALR") != std::string::npos;
    });
}

TEST_CASE("the work of IELR counts against the limit on states") {
    const std::string grammar = ambiguous_grammar(100, 100);
    const BuildOptions tight{.cache = false, .limits = {.lr_states = 1000}};
    CHECK(hints_at_ielr(spec_of(grammar).build_tree({.cache = false})));

    const Parser<Tree> lalr = spec_of(grammar).build_tree(tight);
    CHECK(lalr.states().size() < 500);
    CHECK_FALSE(lalr.conflicts().empty());
    CHECK_FALSE(hints_at_ielr(lalr));
    check_says(errors_of([&] { spec_of(grammar + "%algorithm ielr").build_tree(tight); }),
               "`lr_states`");
}

TEST_CASE("IELR tracks a lookahead through a state where only one reduction may take it") {
    // Bison 3.8 finds no conflict in this grammar with `lr.type ielr`.
    const std::string rules = R"(
s : 'A' h 'P' | 'A' 'X' k 'Q' | 'B' h 'Q' | 'B' 'Y' k 'P'
h : 'X' t | 'Y' t
t : 'a'
k : 'a')";
    const auto parser = spec_of("%algorithm ielr" + rules).build_tree();
    CHECK(parser.conflicts().empty());
    for (const char* text : {"AXaP", "AXaQ", "BYaP", "BYaQ"}) CHECK(parser.try_parse(text).ok());
}

}  // namespace
}  // namespace plyx::test
