#include <algorithm>
#include <random>

#include "common/language.hpp"
#include "naive_lalr.hpp"
#include "texts.hpp"

namespace plyx::test {
namespace {

using Reductions = std::vector<std::size_t>;

std::vector<CharRule> random_rules(std::mt19937& random) {
    std::vector<CharRule> rules{{'Z', "A$"}};
    for (const char lhs : std::string("AABBCC") + "ABC"[random() % 3]) {
        std::string rhs(random() % 4, ' ');
        for (char& symbol : rhs) symbol = "ABCabcabc"[random() % 9];
        rules.push_back({lhs, rhs});
    }
    return rules;
}

// Each rule's action notes its number; without `all_act`, only those of every second rule.
Parser<void> parser_for(const std::vector<CharRule>& rules, bool all_act) {
    Spec g;
    g.literals("abc");
    for (std::size_t i = 1; i < rules.size(); ++i) {
        std::string text = std::string{rules[i].lhs} + " :";
        for (const char symbol : rules[i].rhs)
            text += symbol < 'a' ? std::string{' ', symbol} : std::string{' ', '\'', symbol, '\''};
        if (all_act || i % 2 == 0) {
            g.rule(text, [i](Production&, Context<Reductions> made) { made->push_back(i); });
        } else {
            g.rule(text);
        }
    }
    return g.build();
}

TEST_CASE("random grammars parse as with canonical LR(1) states that are merged") {
    std::mt19937 random(1);
    const std::vector<std::string> texts = all_texts(5);
    std::size_t accepted = 0;
    for (int round = 0; round < 1200; ++round) {
        const std::vector<CharRule> rules = random_rules(random);
        const bool all_act = round % 2 == 0;
        std::optional<Parser<void>> parser;
        if (!errors_of([&] { parser = parser_for(rules, all_act); }).empty() ||
            parser->rules().size() != rules.size())
            continue;
        const NaiveLalr twin(rules);
        CAPTURE(round);
        REQUIRE(parser->states().size() == twin.state_count());
        for (const std::string& text : texts) {
            CAPTURE(text);
            std::optional<Reductions> expected = twin.parse(text);
            Reductions traced;
            const auto note = [&](const Step& step) {
                if (step.kind == Step::Kind::reduce) traced.push_back(step.rule);
            };
            REQUIRE(parser->try_parse(text, {.trace = note}).ok() == expected.has_value());
            // With no trace the driver takes its short cuts.
            Reductions made;
            REQUIRE(parser->try_parse(text, {.env = &made}).ok() == expected.has_value());
            if (!expected) continue;
            REQUIRE(traced == *expected);
            std::erase_if(*expected, [&](std::size_t rule) { return !all_act && rule % 2 != 0; });
            REQUIRE(made == *expected);
            ++accepted;
        }
    }
    CHECK(accepted > 1000);
}

}  // namespace
}  // namespace plyx::test
