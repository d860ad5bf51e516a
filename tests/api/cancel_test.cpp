#include "common/language.hpp"

namespace plyx::test {
namespace {

Cancel after(int polls) {
    return [polls]() mutable { return --polls < 0; };
}

TEST_CASE("a build can be cancelled in the lexer and in the parser") {
    CHECK_THROWS_AS(spec_of("t_A = '[ab]*a[ab]{9}'").build_lexer({.cancel = after(100)}),
                    Cancelled);
    std::string long_rule = "s :";
    for (int i = 0; i < 200; ++i) long_rule += " 'a'";
    CHECK_THROWS_AS(spec_of(long_rule).build_tree({.cancel = after(100)}), Cancelled);
    CHECK_NOTHROW(spec_of(long_rule).build_tree({.cancel = after(1000)}));
}

TEST_CASE("a parse can be cancelled, and the parser stays usable") {
    const auto parser = spec_of("s : 'a'*").build_tree();
    const std::string text(400'000, 'a');
    CHECK_THROWS_AS((void)parser.try_parse(text, {.cancel = after(10)}), Cancelled);
    CHECK(parser.try_parse(text, {.cancel = after(100'000)}).ok());
}

TEST_CASE("so can forks and repairs, which take long over few tokens") {
    const auto forking = spec_of("%algorithm glr  s : s s | 'a'").build_tree();
    CHECK_THROWS_AS(forking.parse(std::string(50, 'a'), {.cancel = after(10)}), Cancelled);
    std::string broken;
    for (int i = 0; i < 20; ++i) broken += "a;a;a;aa;";
    const auto strict = spec_of("s : ('a' ';')*").build_tree();
    CHECK_THROWS_AS(strict.parse(broken, {.repair = true, .cancel = after(10)}), Cancelled);
}

}  // namespace
}  // namespace plyx::test
