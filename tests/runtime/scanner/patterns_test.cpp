// Patterns that the fast scanner cannot finish by itself: trailing contexts, backtracking and empty
// matches.
#include <random>

#include "common/language.hpp"

namespace plyx::test {
namespace {

TEST_CASE("a pattern that matches the empty text only at some places is accepted") {
    CHECK(tokens_of(R"(t_NL = r'\n|\Z'  t_A = 'a')", "a\na") == "A:a NL:\n A:a");
    CHECK(tokens_of(R"(t_A = 'a*(?!b)'  t_B = '(?:bb|$)(?!ab)')", "bbaa") == "B:bb A:aa");

    const auto errors = [](const std::string& pattern) {
        return errors_of([&] { spec_of("t_X = r'" + pattern + "'").build_lexer(); });
    };
    check_says(errors("a*"), "use + in place of *");
    check_says(errors("a|"), "make some part of the pattern required");
    check_says(errors("\\Z"), "`%eof` can insert one");
}

TEST_CASE("the fast scanner ends a token before a trailing context as the general one does") {
    const char* const heads[] = {"a+", "[ab]+", "\\n *", "é", "ab?", "b"};
    const char* const contexts[] = {"b", "[(é]", "\\(", "[^a]", "ab", "b*\\(", "a|b\\("};
    const char* const pieces[] = {"a", "a", "b", "(", "\n", " ", "é", "€", "\xC3"};
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        // A trailing context of varying width is always left to the general scanner and the Pike
        // VM.
        std::string fixed = round % 2 == 0 ? "%flags longest\n%match longest\n"
                                           : "%flags longest\n%match ordered\n";
        std::string varying = fixed;
        for (int i = 0; i < 4; ++i) {
            const std::string rule =
                "t_T" + std::to_string(i) + " = r'" + heads[random() % std::size(heads)];
            const std::string context = contexts[random() % std::size(contexts)];
            const bool has_context = random() % 3 != 0;
            fixed += rule;
            varying += rule;
            fixed += (has_context ? "(?=" + context + ")'\n" : "'\n");
            varying += (has_context ? "(?=" + context + "|\\x00{5})'\n" : "'\n");
        }
        std::string text;
        while (text.size() < 200) text += pieces[random() % std::size(pieces)];
        CAPTURE(fixed);
        CAPTURE(text);
        const std::string rest = "t_REST = r'(?s:.)'";
        REQUIRE(tokens_of(fixed + rest, text) == tokens_of(varying + rest, text));
    }
}

// `cancel` is asked once in 16,384 steps of backtracking, so its calls measure the work.
TEST_CASE("the longest match of a backtracking rule takes linear work") {
    const Lexer lexer = spec_of("%flags longest\nt_A = r'(x)\\1[a-z]*'").build_lexer();
    const std::string text(40'000, 'x');
    int calls = 0;
    const Options options{.cancel = [&] { return ++calls > 40; }};
    std::size_t size = 0;
    for (const Token& token : lexer.tokenize(text, options)) size = token.text().size();
    CHECK(size == text.size());
    CHECK(calls > 2);
}

TEST_CASE("backtracking can be cancelled in the middle of a match") {
    const Lexer lexer = spec_of(R"(t_A = r'([a-z]+)\1;')").build_lexer();
    const std::string text = std::string(40'001, 'x') + ';';
    int calls = 0;
    const Options options{.cancel = [&] { return ++calls > 5; }};
    CHECK_THROWS_AS((void)lexer.tokenize(text, options).begin(), Cancelled);
}

TEST_CASE("backtracking that fails at every offset of a long word ends at a limit") {
    const std::string tokens =
        tokens_of(R"(t_A = r'([a-z]+)\1;'  t_ignore_B = '.')", std::string(2'000, 'x') + "y;");
    CHECK(tokens.ends_with(" limit"));
}

}  // namespace
}  // namespace plyx::test
