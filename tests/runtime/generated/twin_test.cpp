// A generated parser must do just what the loop over the tables does.
#include <doctest/doctest.h>

#include <cstdlib>

#include "api/compiled_grammar.hpp"
#include "runtime/generated/twins/compare.hpp"
#include "runtime/generated/twins/languages.hpp"

namespace generated_test {
namespace {

using plyx::detail::GeneratedParser;

constexpr std::size_t with_actions = 0;
constexpr std::size_t without_actions = 2;

void check_twins(std::size_t number, const std::string& text) {
    CAPTURE(number);
    CAPTURE(text.substr(0, 600));
    const auto [on_tables, generated] = observe_twins(number, text);
    REQUIRE(generated == on_tables);
}

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += piece;
    return text;
}

// A language's generated code, changed to count how much of a text it takes.
class CountingTables {
public:
    static inline std::size_t bytes_taken = 0;

    CountingTables(std::size_t number, std::size_t lexer_state)
        : parser_(*plyx::detail::CompiledGrammar::parser_of(*generated_tables()[number])),
          functions_(parser_.functions.size()),
          tables_(generated_tables()[number]->bytes(), &parser_) {
        static GeneratedParser::Function counted = nullptr;
        counted = parser_.functions[lexer_state];
        REQUIRE((counted != nullptr));
        functions_[lexer_state] = [](plyx::detail::Frame& frame, const char* text,
                                     std::size_t limit) {
            const std::size_t before = frame.lookahead.end;
            const bool needs_token = counted(frame, text, limit);
            bytes_taken += frame.lookahead.end - before;
            return needs_token;
        };
        parser_.functions = functions_;
        bytes_taken = 0;
    }
    plyx::BuildOptions options() const { return {.tables = &tables_}; }

private:
    GeneratedParser parser_;
    std::vector<GeneratedParser::Function> functions_;
    plyx::Tables tables_;
};

TEST_CASE("a generated parser gives the values, trees, errors and calls that its tables give") {
    const char* const wanted = std::getenv("PLYX_TWIN_TEXTS");
    const std::size_t count = wanted != nullptr ? std::strtoul(wanted, nullptr, 10) : 40;
    std::mt19937 random(1);
    for (std::size_t number = 0; number < languages().size(); ++number) {
        for (std::size_t i = 0; i < count; ++i)
            check_twins(number, random_text(languages()[number], random, random() % 300));
    }
}

TEST_CASE("the text may end at any byte") {
    const std::string text =
        "a + 12.5 ** `b$` /* c */ in interminably_long_word_ * $x 13; if ab then ^{a: [1, b]}; // "
        "d\n a;";
    for (std::size_t number = 0; number < 8; ++number) {
        for (std::size_t size = 0; size <= text.size(); ++size)
            check_twins(number, text.substr(0, size));
    }
}

TEST_CASE("the stack grows under a generated parser") {
    for (const std::size_t number : {with_actions, without_actions}) {
        check_twins(number, repeated("(", 300) + "1" + repeated(")", 300) + ";");
        check_twins(number, repeated("if a then ", 200) + "{a: 1};");
    }
}

TEST_CASE("generated code takes all the plain tokens of a text, short or long") {
    for (const std::size_t lines : {1, 100}) {
        const CountingTables counting(with_actions, 0);
        const auto parser = languages()[with_actions].spec.build<Value>(counting.options());
        const std::string text = repeated("ab + (cd * [e, f]); // note\n", lines) + "a;";
        CHECK(parser.try_parse(text).ok());
        // The tables take the first token, and one where the stack or the text runs short.
        CHECK(CountingTables::bytes_taken + 20 >= text.size());
    }
}

TEST_CASE("generated code serves a second lexer state") {
    const CountingTables counting(with_actions, 2);
    const auto parser = languages()[with_actions].spec.build<Value>(counting.options());
    const std::string inside = repeated("some text$", 10);
    CHECK(parser.try_parse('`' + inside + "`;").ok());
    CHECK(CountingTables::bytes_taken + 10 >= inside.size());
}

TEST_CASE("a repair and a trace run on the tables") {
    const CountingTables counting(without_actions, 0);
    const auto parser = languages()[without_actions].spec.build_tree(counting.options());
    CHECK(parser.try_parse("a + b * c;", {.repair = true}).ok());
    CHECK(parser.try_parse("a + b * c;", {.trace = [](const plyx::Step&) {}}).ok());
    CHECK(CountingTables::bytes_taken == 0);
}

// If each of the reductions scanned the string again, this would read 50 GB.
TEST_CASE("a long token is not scanned again for each reduction before it") {
    const std::size_t lua = languages().size() - 1;
    const auto parser = languages()[lua].spec.build_tree({.tables = generated_tables()[lua]});
    const std::string text =
        "x = " + repeated("1 .. ", 25'000) + "1 '" + std::string(2'000'000, 's') + "'";
    const auto result = parser.try_parse(text);
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].span.begin == text.find('\''));
}

TEST_CASE("a Spec that has changed since it was generated keeps its tables, and loses the code") {
    const plyx::BuildOptions linked{.tables = generated_tables()[without_actions]};
    const plyx::Spec& unchanged = languages()[without_actions].spec;
    CHECK(unchanged.build_tree(linked).is_generated());
    CHECK_FALSE(unchanged.build_tree({.cache = false}).is_generated());
    CHECK_FALSE(unchanged.build_tree({.tables = linked.tables, .trivia = true}).is_generated());

    plyx::Spec with_callback = unchanged;
    with_callback.callback("OTHER", [](plyx::Lexeme& t) { t.discard(); });
    const auto lexing = with_callback.build_tree(linked);
    CHECK(lexing.origin() == plyx::Origin::linked);
    CHECK_FALSE(lexing.is_generated());

    plyx::Spec with_action = unchanged;
    with_action.action("size : NUMBER", [](float) {});
    with_action.action("size : '$' NAME NUMBER", [](plyx::Production) {});
    plyx::Spec with_control = with_action;
    with_control.action("raw : '@'", [](plyx::Control control) { control.begin("raw"); });
    CHECK(with_action.build<void>(linked).is_generated());
    CHECK(with_control.build<void>(linked).origin() == plyx::Origin::linked);
    CHECK_FALSE(with_control.build<void>(linked).is_generated());
}

}  // namespace
}  // namespace generated_test
