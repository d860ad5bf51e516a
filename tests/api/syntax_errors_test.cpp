// The messages of syntax errors must be short and true.
#include "common/language.hpp"

namespace plyx::test {
namespace {

Diagnostic first_error(const std::string& grammar, const std::string& text) {
    const auto parser = Spec::load(Source("test.plyx", grammar)).build_tree({.cache = false});
    return parser.try_parse(text).diagnostics().at(0);
}

TEST_CASE("a message does not call the same text unexpected and expected") {
    const Diagnostic error = first_error(R"(
%state options exclusive
%display FAST "'fast'"
%display NAME 'a name'
t_ignore = ' '
t_NAME = '[a-z]+'
t_options_FAST = 'fast'
s : NAME FAST)",
                                         "a fast");
    CHECK(error.message == "unexpected NAME 'fast', expected 'fast'");
    CHECK(error.notes.at(0).starts_with("here the lexer reads 'fast' as NAME"));
}

TEST_CASE("a final newline is called missing only if it is all that is") {
    CHECK(first_error("t_W = '[a-z]'  s : W ',' '\\n'? W", "a,").notes.empty());
    CHECK(first_error("t_W = '[a-z]'  s : W ',' '\\n'", "a,").notes.size() == 1);
}

TEST_CASE("a long list of expected terminals is cut short in the message alone") {
    std::string grammar = "s : 'k0'";
    for (int i = 1; i < 60; ++i) grammar += " | 'k" + std::to_string(i) + "'";
    const Diagnostic error = first_error(grammar, "");
    CHECK(error.message.ends_with("'k6', 'k7' or one of 52 others"));
    CHECK(error.expected.size() == 60);
}

}  // namespace
}  // namespace plyx::test
