// A driver that is generated as code must do just what the loop over the tables does.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "api/built.hpp"
#include "coded/grammars.hpp"

namespace coded_test {
namespace {

// With inputs that outgrow the first stack and the first window, and one illegal character.
std::vector<std::string> inputs() {
    std::vector<std::string> all = glr_test::all_texts(6);
    for (const char* piece : {"a", "b", "ab", "ba ", "aab"}) {
        all.push_back(glr_test::repeated(piece, 60));
    }
    all.emplace_back("ab?ab");
    return all;
}

std::string shown(const plyx::Tree& tree) {
    std::string text;
    tree.walk([&](plyx::Tree::Node node) {
        text += fmt::format("{}:{}:{}-{} ", node.symbol(), node.size(), node.span().begin,
                            node.span().end);
    });
    return text;
}

const std::string& shown(const std::string& value) {
    return value;
}

template <class T>
std::string outcome(const plyx::Result<T>& result) {
    std::ostringstream text;
    if (result.has_value()) text << shown(result.value());
    for (const plyx::Diagnostic& diagnostic : result.diagnostics()) text << diagnostic;
    text << result.incomplete();
    return text.str();
}

template <class T>
std::string outcome_of_pushing(const plyx::Parser<T>& parser, const std::string& input) {
    std::string text;
    auto parse = parser.start(input);
    for (const plyx::Token& token : parser.lexer().try_tokenize(input)) {
        for (const std::string& terminal : parse.expected()) text += terminal;
        if (!parse.feed(token)) break;
    }
    return text + outcome(parse.finish());
}

bool is_coded(const plyx::ParserBase& parser) {
    return plyx::detail::Built::of(parser)->program->coded() != nullptr;
}

// `build` makes a parser from the BuildOptions; `observe` says what a parser does with an input.
template <class Build, class Observe>
void compare_twins(bool with_glr, std::size_t longest, Build build, Observe observe) {
    const std::vector<TestGrammar> all = grammars();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool is_glr = all[i].algorithm == plyx::Algorithm::glr;
        if (is_glr && !with_glr) continue;
        CAPTURE(all[i].rules);
        const auto looping = build(all[i], {.cache = false});
        const auto coded = build(all[i], {.tables = generated_tables()[i]});
        REQUIRE(!is_coded(looping));
        REQUIRE(is_coded(coded));
        for (const std::string& input : inputs()) {
            if (input.size() > (is_glr ? 6 : longest)) continue;
            CAPTURE(input);
            REQUIRE(observe(coded, input) == observe(looping, input));
        }
    }
}

constexpr std::size_t any_length = 1000;

plyx::Parser<plyx::Tree> build_tree(const TestGrammar& grammar, const plyx::BuildOptions& options) {
    return grammar.spec().build_tree(options);
}

// Each value shows its rule's span and lookahead. A rule that covers three bytes fails.
plyx::Parser<std::string> build_typed(const TestGrammar& grammar,
                                      const plyx::BuildOptions& options) {
    plyx::Spec g = grammar.spec();
    g.action(grammar.rules, [](plyx::Production p, plyx::Control control) {
        std::string text = fmt::format("{}{}-{}{}(", p.symbol(), p.span().begin, p.span().end,
                                       control.has_lookahead() ? "+" : "");
        for (std::size_t i = 1; i <= p.size(); ++i) {
            text += p[i].is_token() ? p[i].symbol() : p[i].take<std::string>();
        }
        if (p.span().size() == 3) control.fail("three");
        return text + ')';
    });
    return g.build<std::string>(options);
}

const auto parsing = [](const auto& parser, const std::string& input) {
    return outcome(parser.try_parse(input));
};

TEST_CASE("a generated driver builds the same trees, and finds the same errors") {
    compare_twins(true, any_length, build_tree, parsing);
}

TEST_CASE("a generated driver runs the same actions") {
    compare_twins(false, any_length, build_typed, parsing);
}

TEST_CASE("a generated driver stops and goes on at each token that is pushed") {
    compare_twins(true, 6, build_tree, outcome_of_pushing<plyx::Tree>);
}

TEST_CASE("a generated driver makes the same repairs") {
    compare_twins(false, 4, build_tree, [](const auto& parser, const std::string& input) {
        return outcome(parser.try_parse(input, {.repair = true, .max_repair_steps = 2000}));
    });
}

}  // namespace
}  // namespace coded_test
