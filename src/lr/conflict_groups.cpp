#include "lr/conflict_groups.hpp"

#include <algorithm>
#include <map>

namespace plyx::detail {
namespace {

// Which symbols can stand at one edge of a symbol's text.
class Edge {
public:
    Edge(const Grammar& grammar, bool is_last) : grammar_(grammar), is_last_(is_last) {}

    bool has(SymbolId outer, SymbolId inner) {
        const auto [known, is_new] = reached_.try_emplace(outer);
        if (is_new) known->second = reach(outer);
        return known->second[grammar_.number(inner)];
    }

private:
    std::vector<bool> reach(SymbolId from) const {
        std::vector<bool> seen(grammar_.symbol_count());
        for (std::vector<SymbolId> todo{from}; !todo.empty();) {
            const SymbolId symbol = todo.back();
            todo.pop_back();
            if (seen[grammar_.number(symbol)]) continue;
            seen[grammar_.number(symbol)] = true;
            if (symbol.is_terminal()) continue;
            for (const RuleId rule : grammar_.nonterminals[symbol.nonterminal()].rules) {
                const auto& rhs = grammar_.rules[rule].rhs;
                for (std::size_t i = 0; i < rhs.size(); ++i) {
                    todo.push_back(rhs[is_last_ ? rhs.size() - 1 - i : i]);
                    if (!grammar_.is_nullable(todo.back())) break;
                }
            }
        }
        return seen;
    }

    const Grammar& grammar_;
    bool is_last_;
    std::map<SymbolId, std::vector<bool>> reached_;
};

class PatternFinder {
public:
    explicit PatternFinder(const Grammar& grammar)
        : grammar_(grammar), first_(grammar, false), last_(grammar, true) {}

    // Both patterns need a rule that can nest in its own last symbol. They differ in the rule that
    // would shift: it has that symbol as a left operand, or it is a longer form of the first rule.
    ConflictPattern of_shift(const TableConflict& conflict, std::span<const LrItem> kernel) {
        const Rule& reduced = grammar_.rules[conflict.reductions[0]];
        if (reduced.rhs.size() < 2 || !last_.has(reduced.rhs.back(), reduced.lhs))
            return ConflictPattern::none;
        ConflictPattern pattern = ConflictPattern::none;
        for (const auto [id, dot] : kernel) {
            const Rule& rule = grammar_.rules[id];
            if (dot == rule.rhs.size() || !first_.has(rule.rhs[dot], conflict.terminal)) continue;
            if (dot == 1 && first_.has(rule.rhs[0], rule.lhs))
                return ConflictPattern::missing_precedence;
            if (dot == reduced.rhs.size()) pattern = ConflictPattern::dangling_else;
        }
        return pattern;
    }

    ConflictPattern of_reductions(const TableConflict& conflict) const {
        if (conflict.only_in_lalr) return ConflictPattern::only_in_lalr;
        const auto can_be_empty = [&](RuleId rule) {
            return std::ranges::all_of(grammar_.rules[rule].rhs, [&](SymbolId symbol) {
                return grammar_.is_nullable(symbol);
            });
        };
        return std::ranges::all_of(conflict.reductions, can_be_empty)
                   ? ConflictPattern::two_empty_rules
                   : ConflictPattern::none;
    }

private:
    const Grammar& grammar_;
    Edge first_, last_;
};

}  // namespace

std::vector<ConflictGroup> group_conflicts(const Grammar& grammar, const ParserTables& tables) {
    const auto kernels = tables.split_kernels();
    PatternFinder patterns(grammar);
    std::map<std::tuple<bool, std::vector<RuleId>, ConflictPattern>, ConflictGroup> groups;
    for (std::size_t index = 0; index < tables.conflicts.size(); ++index) {
        const TableConflict& conflict = tables.conflicts[index];
        const auto join = [&](bool shifts, std::vector<RuleId> rules,
                              ConflictPattern pattern) -> ConflictGroup& {
            ConflictGroup& group = groups[{!shifts, std::move(rules), pattern}];
            group.shifts = shifts;
            group.pattern = pattern;
            group.members.push_back(index);
            group.terminals.insert(conflict.terminal);
            return group;
        };
        if (conflict.shift) {
            const RuleId rule = conflict.reductions[0];
            const ConflictPattern pattern = patterns.of_shift(conflict, kernels[conflict.state]);
            // The operators of one nonterminal have one cure.
            const RuleId key = pattern == ConflictPattern::missing_precedence
                                   ? grammar.nonterminals[grammar.rules[rule].lhs].rules[0]
                                   : rule;
            ConflictGroup& group = join(true, {key}, pattern);
            if (group.count++ == 0) group.shifting = kernels[*conflict.shift][0].rule;
            group.reductions.insert(rule);
        }
        if (conflict.reductions.size() > 1) {
            ConflictGroup& group =
                join(false, conflict.reductions, patterns.of_reductions(conflict));
            group.count += conflict.reductions.size() - 1;
            group.reductions.insert(conflict.reductions.begin(), conflict.reductions.end());
        }
    }
    std::vector<ConflictGroup> all;
    all.reserve(groups.size());
    for (auto& [key, group] : groups) all.push_back(std::move(group));
    return all;
}

}  // namespace plyx::detail
