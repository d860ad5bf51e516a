#include "compiler/regex/hidden_alternatives.hpp"

#include <algorithm>

#include "compiler/regex/determinizer.hpp"
#include "compiler/regex/loss_search.hpp"

namespace plyx::detail {
namespace {

// The most nodes that all the variants of one pattern may have together.
constexpr std::size_t max_variant_parts = 20'000;

std::size_t count_parts(const Regex& regex) {
    std::size_t count = 1;
    for (const Regex& part : regex.parts) count += count_parts(part);
    return count;
}

// A pattern with a lazy repeat asks for a short match, so hiding a longer one is no mistake.
bool has_lazy_repeat(const Regex& regex) {
    return regex.lazy || std::ranges::any_of(regex.parts, has_lazy_repeat);
}

// Each variant is the pattern with one choice replaced by one of its later alternatives. In a loop,
// as in `"(\\.|[^"])*"`, the order of alternatives is what finds the end, so those are left alone.
std::vector<Regex> variants_of(const Regex& regex, std::size_t& parts_left) {
    std::vector<Regex> variants;
    if (regex.max_width == 0 || (regex.kind == Regex::Kind::repeat && regex.max > 1))
        return variants;
    const auto can_pay_for = [&](const Regex& copied) {
        parts_left -= std::min(parts_left, count_parts(copied));
        return parts_left > 0;
    };
    for (std::size_t i = 0; i < regex.parts.size() && parts_left > 0; ++i) {
        const bool is_choice = regex.kind == Regex::Kind::choice;
        if (is_choice && i > 0 && can_pay_for(regex.parts[i])) variants.push_back(regex.parts[i]);
        for (Regex& inner : variants_of(regex.parts[i], parts_left)) {
            if (is_choice) {
                variants.push_back(std::move(inner));
            } else if (parts_left > 0 && can_pay_for(regex)) {
                variants.emplace_back(regex).parts[i] = std::move(inner);
            }
        }
    }
    return variants;
}

}  // namespace

std::vector<Shadowing> find_hidden_alternatives(const Lexicon& lexicon, LexerNfa& lexer,
                                                const Classes& classes, const Cancel& cancel) {
    std::vector<Shadowing> found;
    if (lexicon.flags.longest) return found;
    IdVector<TokenRuleId, std::vector<std::uint32_t>> variants(lexicon.rules.size());
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        const Regex& pattern = lexer.patterns[rule].root;
        if (!lexer.of_rule[rule] || has_lazy_repeat(pattern) || needs_backtracking(pattern))
            continue;
        std::size_t parts_left = max_variant_parts;
        for (const Regex& variant : variants_of(pattern, parts_left))
            variants[rule].push_back(lexer.add(Candidate::Role::rule, {rule}, variant));
    }

    const LossSearch search(classes.alphabet, lexicon.flags.bytes);
    Determinizer lone(lexer, classes, Match::ordered, {LossSearch::max_states, &cancel});
    const auto find_loss = [&](TokenRuleId rule) -> std::optional<Loss> {
        const std::optional<Dfa> whole = lone.run_alone(*lexer.of_rule[rule]);
        if (!whole) return std::nullopt;
        for (const std::uint32_t variant : variants[rule]) {
            const std::optional<Dfa> alone = lone.run_alone(variant);
            if (!alone) break;
            if (is_catch_all(*alone, classes.alphabet)) continue;
            if (auto loss = search.find(*alone, *whole, &Loss::is_cut_short)) return loss;
        }
        return std::nullopt;
    };
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        const auto loss = variants[rule].empty() ? std::nullopt : find_loss(rule);
        if (!loss) continue;
        found.push_back({.kind = Shadowing::Kind::hidden_alternative,
                         .loser = rule,
                         .winner = rule,
                         .text = loss->text,
                         .winner_text = loss->winner_text()});
    }
    return found;
}

}  // namespace plyx::detail
