// The choice of tokens, against trying every rule at every place with the standard library's regex.
#include <cctype>
#include <cstdlib>
#include <regex>

#include "common/language.hpp"
#include "runtime/contextual/random_language.hpp"

namespace contextual_test {
namespace {

using Names = std::vector<std::string>;

struct Token {
    std::string terminal;
    std::size_t size = 0;
};

class ReferenceParser {
public:
    ReferenceParser(const Language& language, const plyx::Parser<plyx::Tree>& parser)
        : language_(language), parser_(parser) {
        for (const Rule& rule : language.rules) {
            const bool ends_in_letter = std::isalpha(rule.text.back()) != 0;
            const bool is_word = rule.kind != Rule::Kind::pattern && ends_in_letter;
            regexes_.emplace_back(rule.text + (is_word ? "(?!\\w)" : ""));
        }
    }

    std::string parse(const std::string& text) {
        auto push = parser_.start(text);
        split.reset();
        for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string::npos;) {
            if (split && at >= split->end) split.reset();
            const Names expected = push.expected();
            const Token among_all = best(text.substr(at), nullptr);
            Token token = best(text.substr(at), &expected);
            if (token.size == 0) token = among_all;
            if (token.size != among_all.size || token.terminal != among_all.terminal) ++choices;
            if (token.size == 0) return "error at " + std::to_string(at);
            if (!token.terminal.empty() && !push.feed(token.terminal, {at, at + token.size})) break;
            if (token.size < among_all.size) split = {at, at + among_all.size};
            at += token.size;
        }
        return outcome_of(push.finish());
    }

    std::size_t choices = 0;          // of a token that does not win among all rules
    std::optional<plyx::Span> split;  // the winner that was cut short, if the parse ended inside it

private:
    Token best(const std::string& rest, const Names* expected) const {
        Token of_rules;
        Token of_quoted;
        for (std::size_t i = 0; i < regexes_.size(); ++i) {
            const Token token = match(i, rest, expected);
            if (language_.rules[i].kind == Rule::Kind::quoted) {
                if (token.size > of_quoted.size) of_quoted = token;
            } else if (of_rules.size == 0 ||
                       (language_.match == plyx::Match::longest && token.size > of_rules.size)) {
                of_rules = token;
            }
        }
        return of_quoted.size >= of_rules.size ? of_quoted : of_rules;
    }

    Token match(std::size_t index, const std::string& rest, const Names* expected) const {
        const Rule& rule = language_.rules[index];
        const auto competes = [&](const std::string& terminal) {
            return expected == nullptr || terminal.empty() || terminal == language_.reserved ||
                   (rule.has_callback && !language_.is_used(terminal)) ||
                   std::ranges::count(*expected, terminal) != 0;
        };
        std::smatch found;
        if (!std::regex_search(rest, found, regexes_[index],
                               std::regex_constants::match_continuous))
            return {};
        const std::size_t size = found.str().size();
        if (expected != nullptr && cuts_word(rule, rest)) return {};
        if (found.str() == rule.keyword && competes(rule.keyword_terminal()))
            return {rule.keyword_terminal(), size};
        return competes(rule.terminal) ? Token{rule.terminal, size} : Token{};
    }

    // As docs/reference/contextual.md has it. `[^ ]` is the only catch-all here, and it takes one
    // character.
    bool cuts_word(const Rule& keyword, const std::string& rest) const {
        if (keyword.kind == Rule::Kind::pattern || std::isalpha(keyword.text.back()) == 0)
            return false;
        std::size_t names = 0;
        std::size_t longer = 0;
        bool is_punctuation = false;
        const std::string next = rest.substr(keyword.text.size(), 1);
        for (std::size_t i = 0; i < regexes_.size(); ++i) {
            const Rule& rule = language_.rules[i];
            if (rule.kind != Rule::Kind::pattern) {
                is_punctuation = is_punctuation || rule.text.starts_with(next);
                continue;
            }
            is_punctuation = is_punctuation || rule.text == next;
            // Of a rule that backtracks, the scanner asks only whether it can start so.
            const bool is_name = rule.text == "(a|>)\\1"
                                     ? keyword.text.starts_with('a')
                                     : match(i, keyword.text, nullptr).size == keyword.text.size();
            if (!is_name || rule.text.find("[^") != std::string::npos) continue;
            ++names;
            if (match(i, rest, nullptr).size > keyword.text.size()) ++longer;
        }
        return longer > 0 && (longer == names || !is_punctuation);
    }

    const Language& language_;
    const plyx::Parser<plyx::Tree>& parser_;
    std::vector<std::regex> regexes_;
};

TEST_CASE(
    "random contextual languages give the trees and the errors of the reference implementation") {
    const char* const wanted = std::getenv("PLYX_CONTEXTUAL_LANGUAGES");
    std::mt19937 random(1);
    std::size_t choices = 0;
    std::size_t accepted = 0;
    for (const Language& language : languages(wanted != nullptr ? std::stoul(wanted) : 140)) {
        const auto parser = try_parser(language).value();
        ReferenceParser reference(language, parser);
        std::string rules;
        for (const Rule& rule : language.rules)
            rules += rule.terminal + " = " + rule.text + ' ' + rule.keyword + '\n';
        INFO(rules, language.productions, language.reserved);
        for (std::size_t round = 0; round < 20; ++round) {
            const std::string text = random_text(parser, random);
            CAPTURE(text);
            std::string expected = reference.parse(text);
            const auto result = parser.try_parse(text);
            // An error in the rest of a split token may name the whole of it.
            if (!result.ok() && expected.starts_with("error") &&
                result.diagnostics()[0].span == reference.split)
                expected = outcome_of(result);
            // The reference chooses one token for all the stacks of a GLR parser. The parser gives
            // each stack its own, so it finds those readings and perhaps more.
            if (language.algorithm == plyx::Algorithm::glr) {
                REQUIRE((result.ok() || expected.starts_with("error")));
                expected = outcome_of(result);
            }
            REQUIRE(outcome_of(result) == expected);
            REQUIRE(outcome_of(parser.try_parse(text, {.trace = [](const plyx::Step&) {}})) ==
                    expected);
            if (!result.ok()) continue;
            ++accepted;
            REQUIRE(outcome_of(parser.try_parse(text, {.repair = true})) == expected);
        }
        choices += reference.choices;
    }
    CHECK(accepted > 400);
    CHECK(choices > 1000);
}

}  // namespace
}  // namespace contextual_test
