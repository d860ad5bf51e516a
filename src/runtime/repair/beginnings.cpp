// Each terminal is shifted on a simulated stack, and the search climbs from there. The kernel of
// the top state has every rule that the terminal can be part of. Where it is a rule's first symbol,
// that rule begins here too, so the search goes on in the state after the rule. After `x =` in
//
//     set  : NAME '=' expr@value
//     expr : expr@left '+' expr -> sum | NAME@name
//
// a NAME leads to `expr : NAME •`, which gives the label `expr.name` and the rule `expr`. The state
// after `expr` then gives `set.value` and `sum.left`.
#include "runtime/repair/beginnings.hpp"

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/tree/ast_schema.hpp"

namespace plyx::detail {
namespace {

class BeginningSearch {
public:
    BeginningSearch(const Grammar& grammar, Simulator& simulator)
        : grammar_(grammar), simulator_(simulator), tables_(simulator.tables()), schema_(grammar) {}

    void add(Simulator::Stack stack, Lookahead next) {
        const std::optional<Simulator::Stack> shifted = simulator_.shift(stack, next);
        if (!shifted) return;
        const std::uint32_t empties = empty_symbols_before(stack, next);
        for (const Simulator::Stack plain : simulator_.plain_stacks(*shifted))
            waiting_.push_back({plain, grammar_.number(next.terminal), 0, empties});
        while (!waiting_.empty()) {
            const Child child = waiting_.back();
            waiting_.pop_back();
            if (!seen_.insert(child).second) continue;
            for (const LrItem item : kernels_[simulator_.top_state(child.stack)])
                climb(child, item);
        }
    }

    Beginnings found;

private:
    // A child of a tree node that begins at the next token. It is the top symbol of the stack, or
    // lies inside that symbol if it is a helper nonterminal, such as the one for a repetition.
    struct Child {
        Simulator::Stack stack;
        std::uint32_t symbol;  // by `Grammar::number`
        std::uint32_t leaf;    // its position among the helper's written symbols
        // How many of the symbols under the top one have no text. It is not set if the top symbol
        // has begun earlier, as a repetition has at its second element.
        std::optional<std::uint32_t> empties;

        friend auto operator<=>(const Child&, const Child&) = default;
    };

    // Counts the empty symbols that the reductions for a terminal leave on top of the stack. After
    // a fork of GLR it counts none, since each branch may have its own number.
    std::uint32_t empty_symbols_before(Simulator::Stack stack, Lookahead next) {
        std::size_t count = 0;
        const bool forks = simulator_.passes_through(stack, next, [&](StateId state) {
            const Move move = tables_.move(state, next);
            if (move.kind() == Move::Kind::reduce) {
                const std::size_t size = grammar_.rules[move.rule()].rhs.size();
                count = size <= count ? count - size + 1 : 0;
            }
            return move.kind() == Move::Kind::fork;
        });
        return forks ? 0 : static_cast<std::uint32_t>(count);
    }

    void climb(const Child& child, LrItem item) {
        const Rule& rule = grammar_.rules[item.rule];
        const Nonterminal& lhs = grammar_.nonterminals[rule.lhs];
        const std::uint32_t index = item.dot - 1;
        const std::uint32_t leaf = child.leaf + (rule.leaves.empty() ? 0 : rule.leaves[index]);
        std::optional<std::uint32_t> empties;
        if (child.empties && index <= *child.empties) empties = *child.empties - index;

        if (lhs.holds_items()) {
            if (rule.rhs[index] != rule.lhs)
                waiting_.push_back({reduced(child.stack, item), child.symbol, leaf, empties});
        } else if (lhs.role == Nonterminal::Role::written) {
            add_label(item.rule, child.symbol, leaf);
            if (!empties) return;
            found.rules.emplace(rule_name_of(lhs.name));
            waiting_.push_back({reduced(child.stack, item), grammar_.number(rule.lhs), 0, empties});
        }
    }

    void add_label(RuleId rule, std::uint32_t symbol, std::uint32_t leaf) {
        const std::vector<std::uint32_t>& written = grammar_.rules[rule].labels;
        const bool is_written = leaf < written.size() && written[leaf] != 0;
        const std::uint32_t label = is_written ? written[leaf] : schema_.default_labels[symbol];
        const std::optional<std::uint32_t> node = schema_.node_of_rule[rule];
        if (label == 0 || !node) return;
        const AstType& type = schema_.types[AstTypeId(schema_.class_of_node[*node])];
        found.labels.insert(std::string(rule_name_of(type.name)) + '.' + schema_.labels[label - 1]);
    }

    // The stack once the rest of the item's rule has been read, and the rule reduced.
    Simulator::Stack reduced(Simulator::Stack stack, LrItem item) {
        for (std::uint32_t i = 0; i < item.dot; ++i) stack = simulator_.without_top(stack).value();
        const NonterminalId lhs = grammar_.rules[item.rule].lhs;
        return simulator_.push(stack, tables_.go_to(simulator_.top_state(stack), lhs));
    }

    const Grammar& grammar_;
    Simulator& simulator_;
    const ParserTables& tables_;
    const IdVector<StateId, std::span<const LrItem>> kernels_ = tables_.split_kernels();
    const AstSchema schema_;
    std::vector<Child> waiting_;
    std::set<Child> seen_;
};

}  // namespace

Beginnings find_beginnings(const Grammar& grammar, Simulator& simulator, Simulator::Stack stack,
                           std::span<const TerminalId> terminals, bool follows_line_break) {
    BeginningSearch search(grammar, simulator);
    for (const TerminalId terminal : terminals) {
        if (terminal != end_terminal) search.add(stack, {terminal, follows_line_break});
    }
    return std::move(search.found);
}

}  // namespace plyx::detail
