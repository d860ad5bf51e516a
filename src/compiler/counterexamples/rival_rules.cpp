#include "compiler/counterexamples/rival_rules.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace plyx::detail {
namespace {

// The leaves before the conflict, each with the innermost rule around it that the user has written.
struct OwnedPrefix {
    OwnedPrefix(const Grammar& grammar, const Derivation& derivation) {
        std::vector<std::optional<RuleId>> around;  // by depth
        for (const Derivation::Node& node : derivation.nodes) {
            if (node.symbol == "•") break;
            around.resize(node.depth);
            std::optional<RuleId> owner = around.empty() ? std::nullopt : around.back();
            if (node.rule && grammar.rules[RuleId(*node.rule)].alternative)
                owner = RuleId(*node.rule);
            around.push_back(owner);
            if (!node.is_leaf()) continue;
            symbols.push_back(node.symbol);
            owners.push_back(owner);
        }
    }

    std::vector<std::string> symbols;
    std::vector<std::optional<RuleId>> owners;
};

}  // namespace

std::optional<RivalRules> find_rival_rules(const Grammar& grammar,
                                           const std::array<Derivation, 2>& derivations) {
    const OwnedPrefix first(grammar, derivations[0]), second(grammar, derivations[1]);
    if (first.symbols != second.symbols) return std::nullopt;
    for (std::size_t i = 0; i < first.symbols.size(); ++i) {
        const std::optional<RuleId> one = first.owners[i], other = second.owners[i];
        if (one && other && grammar.rules[*one].alternative != grammar.rules[*other].alternative)
            return RivalRules{first.symbols[i], {std::min(*one, *other), std::max(*one, *other)}};
    }
    return std::nullopt;
}

}  // namespace plyx::detail
