#include "support.hpp"

namespace plyx::test {
namespace {

TEST_CASE("a callback for a loaded token rule gives its value") {
    Spec g = spec_of("t_N = '[0-9]+'\nt_W = '[a-z]+'\ns : N W");
    int calls = 0;
    g.callback<int>("t_N", [&](Lexeme&) { ++calls; });
    g.callback("W", [](Lexeme& t) { return static_cast<int>(t.text().size()); });
    g.action("s : N W", [](int n, int letters) { return n * letters; });
    CHECK(g.build<int>().parse("14abc") == 42);
    CHECK(calls == 1);
}

TEST_CASE("a token rule that is given a callback keeps its rank and its actions") {
    Spec g = spec_of(
        "%state in exclusive\nt_ONE = 'a'\nt_TWO = 'aa'\n"
        "t_OPEN = '<' -> begin(in)\nt_in_X = 'a' -> begin(INITIAL)");
    std::string seen;
    for (const char* name : {"ONE", "OPEN", "in_X"})
        g.callback(name, [&](Lexeme& t) { seen += t.text(); });
    CHECK(tokens_of(g.build_lexer(), "aaa<a") == "TWO:aa ONE:a OPEN:< X:a");
    CHECK(seen == "a<a");
}

TEST_CASE("a callback needs a token rule that has none") {
    const auto refusal = [](std::initializer_list<const char*> names) {
        Spec g = spec_of("t_ignore = ' '\nt_NAME = 'a'");
        for (const char* name : names) g.callback(name, [](Lexeme&) {});
        return errors_of([&] { g.build_lexer(); });
    };
    check_says(refusal({"NAEM"}), "did you mean 'NAME'?");
    check_says(refusal({"NAME", "t_NAME"}), "has a callback already");
    check_says(refusal({"ignore"}), "ignored characters have no callback");
}

}  // namespace
}  // namespace plyx::test
