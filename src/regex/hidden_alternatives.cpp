#include "regex/hidden_alternatives.hpp"

#include <algorithm>

#include "regex/determinizer.hpp"
#include "regex/loss_search.hpp"

namespace plyx::detail {
namespace {

// For all the variants of one pattern together.
constexpr std::size_t max_variant_parts = 20'000;

std::size_t count_parts(const Regex& regex) {
    std::size_t count = 1;
    for (const Regex& part : regex.parts) count += count_parts(part);
    return count;
}

// Such a pattern asks for a short match.
bool has_lazy_repeat(const Regex& regex) {
    return regex.lazy || std::ranges::any_of(regex.parts, has_lazy_repeat);
}

// The pattern as it would be if one later alternative were the only one of its choice. In a loop,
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

std::vector<Shadowing> find_hidden_alternatives(const Lexicon& lexicon, Contenders& contenders,
                                                const Classes& classes, const Cancel& cancel) {
    std::vector<Shadowing> found;
    if (lexicon.flags.longest) return found;
    IdVector<TokenRuleId, std::vector<std::uint32_t>> variants(lexicon.rules.size());
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        const Regex& pattern = contenders.patterns[rule].root;
        if (!contenders.of_rule[rule] || has_lazy_repeat(pattern) || backtracking_reason(pattern))
            continue;
        std::size_t parts_left = max_variant_parts;
        for (const Regex& variant : variants_of(pattern, parts_left))
            variants[rule].push_back(contenders.add(Contender::Role::rule, {rule}, variant));
    }

    const LossSearch search(classes.alphabet, lexicon.flags.bytes);
    Determinizer lone(contenders, classes, Match::ordered, {LossSearch::max_states, &cancel});
    const auto find_loss = [&](TokenRuleId rule) -> std::optional<Loss> {
        const Dfa whole = lone.run_alone(*contenders.of_rule[rule]);
        for (const std::uint32_t variant : variants[rule]) {
            const Dfa alone = lone.run_alone(variant);
            if (is_catch_all(alone, classes.alphabet)) continue;
            if (auto loss = search.find(alone, whole, &Loss::is_cut_short)) return loss;
        }
        return std::nullopt;
    };
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        try {
            if (const auto loss = variants[rule].empty() ? std::nullopt : find_loss(rule)) {
                found.push_back({Shadowing::Kind::hidden_alternative,
                                 rule,
                                 {},
                                 rule,
                                 loss->text,
                                 loss->winner_text()});
            }
        } catch (const DfaTooLarge&) {
            continue;
        }
    }
    return found;
}

}  // namespace plyx::detail
