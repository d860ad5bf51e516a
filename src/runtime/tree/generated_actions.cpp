#include "runtime/tree/generated_actions.hpp"

#include "model/tables/encoding.hpp"
#include "model/tables/table_set.hpp"
#include "plyx/detail/generated_moves.hpp"
#include "runtime/tree/tree_rule.hpp"

namespace plyx::detail {

std::uint64_t hash_tree_rules(const Grammar& grammar, const RuleSemantics& tree) {
    Encoder encoder;
    encoder(grammar.algorithm == Algorithm::glr);
    for (const Nonterminal& symbol : grammar.nonterminals) encoder(symbol.kept, symbol.list);
    for (const Call& call : tree.calls) {
        const TreeRule& plan = tree_rule_of(call);
        encoder(plan.bits.name_mask(), plan.bits.label_mask(), plan.parts, plan.collapses,
                plan.extends, plan.node, plan.default_labels, call.rule->leaves, call.rule->labels);
    }
    return load_word(hash_of(encoder.bytes).data());
}

void use_generated_actions(const GeneratedParser& parser, const Grammar& grammar,
                           RuleSemantics& tree) {
    if (parser.tree_actions.empty() || parser.tree_rules_hash != hash_tree_rules(grammar, tree))
        return;
    for (const RuleId rule : tree.calls.ids()) {
        if (const Call::Invoke action = parser.tree_actions[rule.index])
            tree.calls[rule].invoke = action;
    }
}

}  // namespace plyx::detail
