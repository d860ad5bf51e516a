// Random grammars with conditions, against a recognizer that follows their definition directly.
#include <algorithm>
#include <array>
#include <optional>
#include <plyx/report.hpp>
#include <random>
#include <set>
#include <tuple>

#include "runtime/conditions/support.hpp"

namespace plyx::test {
namespace {

constexpr int rule_count = 3;

// The terminals are 'a' and 'b', and the nonterminals A, B and C. Zero stands for "none".
struct RandomItem {
    char symbol = 0;  // none in the last item, which only holds the conditions at the end
    char setting = 0;
    char barred = 0;
    bool same_line = false;
};

struct RandomRule {
    char lhs;
    char guard = 0;
    bool fails = false;
    std::vector<RandomItem> items = {};
};

std::vector<RandomRule> random_rules(std::mt19937& random) {
    const auto pick = [&](std::string_view choices) {
        const char choice = choices[random() % choices.size()];
        return choice == '.' ? '\0' : choice;
    };
    std::vector<RandomRule> rules;
    for (int i = 0; i < rule_count * 2 + 1; ++i) {
        RandomRule rule{static_cast<char>('A' + i % rule_count), pick("+-......"),
                        random() % 12 == 0};
        for (std::size_t count = 1 + random() % 4; count-- > 0;) {
            RandomItem item{count == 0 ? '\0' : pick("aabbABBCC"), '\0', pick("ab..........."),
                            random() % 12 == 0};
            if (item.symbol >= 'A' && item.symbol <= 'C') item.setting = pick("++-..");
            rule.items.push_back(item);
        }
        rules.push_back(rule);
    }
    return rules;
}

std::string notation_of(const std::vector<RandomRule>& rules) {
    const auto flag = [](char sign) { return sign == 0 ? "" : std::string{'[', sign, 'F', ']'}; };
    std::string text = "t_ignore = '\\n'\n";
    for (const auto& [lhs, guard, fails, items] : rules) {
        text += std::string{lhs} + " : " + flag(guard);
        for (const auto [symbol, setting, barred, same_line] : items) {
            if (barred != 0) text += std::string{' ', '!', '\'', barred, '\''};
            if (same_line) text += " %sameline";
            if (symbol >= 'a') text += std::string{' ', '\'', symbol, '\''};
            if (symbol != 0 && symbol < 'a') text += std::string{' ', symbol} + flag(setting);
        }
        text += fails ? " -> fail('no')\n" : "\n";
    }
    return text;
}

// Collects the facts "with this flag, this nonterminal derives the tokens from here to there".
bool is_derived(const std::vector<RandomRule>& rules, const std::string& text) {
    std::string tokens;
    std::set<std::size_t> after_break;
    for (const char byte : text) {
        if (byte == '\n') after_break.insert(tokens.size());
        if (byte != '\n') tokens += byte;
    }
    after_break.erase(tokens.size());
    std::set<std::tuple<char, bool, std::size_t, std::size_t>> facts;
    const auto ends_of = [&](const RandomRule& rule, bool flag, std::size_t from) {
        std::set<std::size_t> reached{from};
        for (const auto [symbol, setting, barred, same_line] : rule.items) {
            for (const std::size_t at : std::exchange(reached, {})) {
                if ((barred != 0 && tokens[at] == barred) ||
                    (same_line && after_break.contains(at)))
                    continue;
                if (symbol == 0 || tokens[at] == symbol) reached.insert(symbol == 0 ? at : at + 1);
                for (std::size_t to = at; to <= tokens.size(); ++to) {
                    if (facts.contains({symbol, setting == 0 ? flag : setting == '+', at, to}))
                        reached.insert(to);
                }
            }
        }
        return reached;
    };
    for (std::size_t from = tokens.size() + 1; from-- > 0;) {
        for (std::size_t known = ~std::size_t{0};
             std::exchange(known, facts.size()) != facts.size();) {
            for (const RandomRule& rule : rules) {
                for (const bool flag : {false, true}) {
                    if (rule.fails || rule.guard == (flag ? '-' : '+')) continue;
                    for (const std::size_t to : ends_of(rule, flag, from))
                        facts.insert({rule.lhs, flag, from, to});
                }
            }
        }
    }
    return facts.contains({'A', false, 0, tokens.size()});
}

std::vector<std::string> short_texts(std::mt19937& random) {
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < 4; ++i) {
        for (const char token : {'a', 'b'}) texts.push_back(texts[i] + token);
    }
    for (std::string& text : texts) {
        if (random() % 2 == 0) text.insert(random() % (text.size() + 1), "\n");
    }
    return texts;
}

TEST_CASE("a grammar with conditions accepts just the texts that it derives") {
    std::mt19937 random(1);
    std::size_t compared = 0;
    std::size_t accepted = 0;
    for (int round = 0; round < 300; ++round) {
        const std::vector<RandomRule> rules = random_rules(random);
        const std::string algorithm = std::array{"lalr", "ielr", "glr"}[round % 3];
        const std::string grammar = "%algorithm " + algorithm + '\n' + notation_of(rules);
        CAPTURE(grammar);
        std::optional<Parser<Tree>> parser;
        if (!errors_of([&] { parser = spec_of(grammar).build_tree(); }).empty()) continue;
        const bool is_exact = algorithm == "glr" || parser->conflicts().empty();
        CHECK(explain_conflicts(*parser, {.max_steps = 200}).size() == parser->conflicts().size());
        CHECK(conflict_examples(*parser, {.max_steps = 200}).empty() ==
              parser->conflicts().empty());
        for (const std::string& text : short_texts(random)) {
            CAPTURE(text);
            const bool is_valid = parser->try_parse(text).ok();
            if (is_exact || is_valid) REQUIRE(is_valid == is_derived(rules, text));
            if (text.size() < 4)
                REQUIRE(parser->try_parse(text, {.repair = true, .max_repair_steps = 300}).ok() ==
                        is_valid);
            compared += is_exact ? 1 : 0;
            accepted += is_valid ? 1 : 0;
        }
    }
    CHECK(compared > 2000);
    CHECK(accepted > 100);
}

}  // namespace
}  // namespace plyx::test
