#include "frontend/resolve/preference.hpp"

#include <vector>

namespace plyx::detail {
namespace {

bool is_own_name(const Item& item, const Alternative& alternative) {
    return item.is_name() && item.symbol.text == alternative.lhs.text;
}

bool has_left_operand(const Alternative& alternative) {
    return alternative.items.size() > 1 && is_own_name(alternative.items.front(), alternative);
}

bool has_right_operand(const Alternative& alternative) {
    return alternative.items.size() > 1 && is_own_name(alternative.items.back(), alternative);
}

AlternativeRank rank_in_left_recursive_rule(const Alternative& alternative, std::uint32_t index,
                                            std::uint32_t count) {
    AlternativeRank rank{.choice = index};
    const std::uint32_t level = count - index;
    const bool is_operator = has_left_operand(alternative);
    if (is_operator) rank.precedence.level = level;
    if (has_right_operand(alternative)) {
        const bool is_left_associative = is_operator && !alternative.is_right_associative;
        rank.precedence.right_bound = is_left_associative ? level + 1 : level;
    } else if (is_operator) {
        // Binary operators are tried before postfix ones.
        rank.choice += count;
    }
    return rank;
}

}  // namespace

AlternativeRanks::AlternativeRanks(const Instantiated& alternatives) {
    std::map<std::string, std::vector<const Alternative*>> rules;
    for (const auto& [written, alternative] : alternatives.entries) {
        rules[alternative->lhs.text].push_back(alternative);
        if (has_left_operand(*alternative)) left_recursive_.insert(alternative->lhs.text);
    }
    for (const auto& [name, own] : rules) {
        const auto count = static_cast<std::uint32_t>(own.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            ranks_[own[i]] = left_recursive_.contains(name)
                                 ? rank_in_left_recursive_rule(*own[i], i, count)
                                 : AlternativeRank{.choice = i};
        }
    }
}

void set_preference(const Definition& definition, Grammar& grammar, Diagnostics& diagnostics) {
    if (definition.prefers_first) {
        grammar.prefers_first = true;
        grammar.algorithm = Algorithm::glr;
        if (definition.algorithm.value_or(Algorithm::glr) != Algorithm::glr) {
            diagnostics.error(*definition.prefers_first, "prefer",
                              "`%prefer first` needs the algorithm glr, but another one is set");
        }
        return;
    }
    for (const Alternative& alternative : definition.alternatives) {
        if (alternative.is_right_associative) {
            diagnostics.error(alternative.place, "prefer", "%assoc needs `%prefer first`")
                .notes.emplace_back("without that, `%right` makes an operator right-associative");
        }
        for_each_item(alternative.items, [&](const Item& item) {
            if (item.is_lazy)
                diagnostics.error(item.place, "prefer", "%lazy needs `%prefer first`");
        });
    }
}

}  // namespace plyx::detail
