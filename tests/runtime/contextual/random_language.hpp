// Seeded languages whose token rules overlap in every way that they can.
#pragma once

#include <algorithm>
#include <optional>
#include <plyx/plyx.hpp>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace contextual_test {

struct Rule {
    enum class Kind { pattern, quoted, literal };

    Kind kind;
    std::string text;
    std::string terminal;  // empty where the match is dropped
    std::string keyword = {};
    bool has_callback = false;

    std::string keyword_terminal() const { return "KEY_" + keyword; }
};

struct Language {
    std::vector<Rule> rules;  // in the order in which they are tried
    std::vector<std::string> terminals;
    std::string productions;
    std::string reserved;
    plyx::Match match;
    plyx::Algorithm algorithm;

    explicit Language(std::mt19937& random)
        : match(random() % 2 == 0 ? plyx::Match::longest : plyx::Match::ordered),
          algorithm(static_cast<plyx::Algorithm>(random() % 3)) {
        add_rules(random);
        if (random() % 3 == 0) reserved = terminals[random() % terminals.size()];
        productions = "s : x | s x | 'c' y\n";
        for (const char* lhs : {"x", "y", "x", "y", "z", "z", "x"}) {
            productions += std::string(lhs) + " :";
            for (std::size_t count = 1 + random() % 3; count > 0; --count) {
                const std::size_t pick = random() % (terminals.size() + 3);
                productions += ' ';
                productions += pick < terminals.size() ? terminals[pick]
                               : pick % 2 == 0         ? "y"
                                                       : "z";
            }
            productions += '\n';
        }
        productions += "z : %empty\n";
        rules.push_back({Rule::Kind::quoted, "c", "'c'"});
        std::erase_if(rules, [&](const Rule& rule) {
            return rule.kind == Rule::Kind::quoted && !is_used(rule.terminal);
        });
        if (!is_used(reserved)) reserved.clear();
        std::ranges::stable_sort(rules, {}, &Rule::kind);
    }

    bool is_used(const std::string& terminal) const {
        return productions.find(' ' + terminal + ' ') != std::string::npos ||
               productions.find(' ' + terminal + '\n') != std::string::npos;
    }

    plyx::Spec spec() const {
        plyx::Spec g;
        g.contextual();
        g.match(match);
        g.algorithm(algorithm);
        g.ignore(" ");
        if (!reserved.empty()) g.reserved(reserved);
        for (const Rule& rule : rules) {
            if (rule.kind == Rule::Kind::literal) g.literals(rule.text);
            if (rule.kind != Rule::Kind::pattern) continue;
            const std::string name = rule.terminal.empty() ? "ignore_D" : rule.terminal;
            plyx::TokenHandle token = rule.has_callback
                                          ? g.token(name, rule.text, [](plyx::Lexeme&) {})
                                          : g.token(name, rule.text);
            if (!rule.keyword.empty()) token.keywords({{rule.keyword, rule.keyword_terminal()}});
        }
        g.rule(productions);
        return g;
    }

private:
    void add_rules(std::mt19937& random) {
        const char* const patterns[] = {"[ab]+",    "a",     "[ab]",    "a+b?",   ">+",
                                        "-[ab>]*-", "-",     ">[>-]",   "b(?!a)", "[ab>-]+;",
                                        "ab",       "[^ ]",  "->+",     ";",      "a|ab",
                                        "(a|>)\\1", "[a;]+", ">[^;]*;", "[^;]+",  "a(?:-[ab])*"};
        const char* const texts[] = {"a", "ab", "b", ">", ">>", "->", "-a", ">>-", "ba"};
        for (std::size_t i = 0, count = 2 + random() % 4; i < count; ++i) {
            Rule rule{Rule::Kind::pattern, patterns[random() % std::size(patterns)],
                      random() % 6 == 0 ? "" : 'T' + std::to_string(i)};
            if (random() % 4 == 0) rule.keyword = random() % 2 == 0 ? "ab" : "a";
            rule.has_callback = random() % 8 == 0;
            if (!rule.terminal.empty()) terminals.push_back(rule.terminal);
            if (!rule.keyword.empty()) terminals.push_back(rule.keyword_terminal());
            rules.push_back(rule);
        }
        const std::size_t first = random();
        for (std::size_t i = 0, count = 1 + random() % 4; i < count; ++i) {
            const std::string text = texts[(first + i) % std::size(texts)];
            const bool is_literal = text.size() == 1 && random() % 4 == 0;
            terminals.push_back('\'' + text + '\'');
            rules.push_back(
                {is_literal ? Rule::Kind::literal : Rule::Kind::quoted, text, terminals.back()});
        }
    }
};

inline std::optional<plyx::Parser<plyx::Tree>> try_parser(const Language& language,
                                                          const plyx::Tables* tables = nullptr) {
    try {
        return language.spec().build_tree({.tables = tables, .cache = false});
    } catch (const plyx::GrammarError&) {
        return std::nullopt;
    }
}

inline std::vector<Language> languages(std::size_t count) {
    std::mt19937 random(17);
    std::vector<Language> all;
    while (all.size() < count) {
        if (const Language language(random); try_parser(language)) all.push_back(language);
    }
    return all;
}

// Grows a text piece by piece, mostly by those pieces that leave its start free of errors.
inline std::string random_text(const plyx::Parser<plyx::Tree>& parser, std::mt19937& random) {
    const char* const pieces[] = {"a", "b", "ab", ">", ">>", "-", ";", "c ", " ", "a ", "b ", "> "};
    std::string text;
    for (std::size_t tries = random() % 24; tries > 0; --tries) {
        const std::string longer = text + pieces[random() % std::size(pieces)];
        const auto result = parser.try_parse(longer);
        if (result.ok() || result.incomplete() || random() % 16 == 0) text = longer;
    }
    return text;
}

// The tree, or the start of the first error.
inline std::string outcome_of(const plyx::Result<plyx::Tree>& result) {
    if (!result.ok()) return "error at " + std::to_string(result.diagnostics()[0].span.begin);
    std::ostringstream out;
    try {
        result.value().print(out, plyx::Tree::Format::json, 1000);
    } catch (const plyx::ParseError& too_ambiguous) {
        return too_ambiguous.diagnostics()[0].message;
    }
    return out.str();
}

}  // namespace contextual_test
