#include "frontend/warnings/conflict_groups.hpp"

#include <algorithm>
#include <map>

#include "frontend/warnings/edge.hpp"

namespace plyx::detail {
namespace {

class PatternFinder {
public:
    explicit PatternFinder(const Grammar& grammar)
        : grammar_(grammar), first_(grammar, Edge::Side::first), last_(grammar, Edge::Side::last) {}

    // A missing precedence and a dangling else both need a reduced rule that can nest in its own
    // last symbol. They differ in the rule that shifts. In `e : e • '+' e` it has its own
    // nonterminal as a left operand. In `s : 'if' s • 'else' s` it extends the reduced rule.
    ConflictPattern of_shift(const TableConflict& conflict, std::span<const LrItem> kernel) {
        const Rule& reduced = grammar_.rules[conflict.reductions[0]];
        if (!reduced.alternative || reduced.rhs.size() < 2 ||
            !last_.has(reduced.rhs.back(), reduced.lhs))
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

// Conflicts between the same written rules on the same terminal, which the user sees as one.
struct WrittenConflict {
    bool is_between_reductions;
    std::vector<RuleId> origins;  // the first plain rule of each written one
    TerminalId terminal;

    friend auto operator<=>(const WrittenConflict&, const WrittenConflict&) = default;
};

struct ConflictMembers {
    ConflictPattern pattern;
    std::vector<std::size_t> members;
};

class Grouping {
public:
    Grouping(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar), tables_(tables), kernels_(tables.split_kernels()) {
        std::map<RuleOrigin, RuleId> first;
        for (const RuleId id : grammar.rules.ids())
            first_of_origin_.add(first.try_emplace(origin_of(grammar.rules[id]), id).first->second);
    }

    std::vector<ConflictGroup> run() const {
        std::map<std::tuple<bool, std::vector<RuleId>, ConflictPattern>, ConflictGroup> groups;
        for (const auto& [written, parts] : written_conflicts()) {
            std::vector<RuleId> key = written.origins;
            // The operators of one nonterminal have one fix-it.
            if (parts.pattern == ConflictPattern::missing_precedence)
                key = {grammar_.nonterminals[grammar_.rules[key[0]].lhs].rules[0]};
            ConflictGroup& group = groups[{written.is_between_reductions, key, parts.pattern}];
            group.shifts = !written.is_between_reductions;
            group.pattern = parts.pattern;
            group.members.insert(group.members.end(), parts.members.begin(), parts.members.end());
        }
        std::vector<ConflictGroup> all;
        all.reserve(groups.size());
        for (auto& [key, group] : groups) sum_up(all.emplace_back(std::move(group)));
        for (const FixIt& fixit : tables_.fixits) {
            if (fixit.group < all.size()) all[fixit.group].fixit = fixit;
        }
        return all;
    }

private:
    std::map<WrittenConflict, ConflictMembers> written_conflicts() const {
        PatternFinder patterns(grammar_);
        std::map<WrittenConflict, ConflictMembers> all;
        for (std::size_t index = 0; index < tables_.conflicts.size(); ++index) {
            const TableConflict& conflict = tables_.conflicts[index];
            const auto join = [&](bool shifts, std::span<const RuleId> rules,
                                  ConflictPattern pattern) {
                std::set<RuleId> origins;
                for (const RuleId rule : rules) origins.insert(first_of_origin_[rule]);
                const WrittenConflict written{
                    !shifts, {origins.begin(), origins.end()}, conflict.terminal};
                ConflictMembers& parts =
                    all.try_emplace(written, ConflictMembers{pattern, {}}).first->second;
                parts.members.push_back(index);
                // One precedence settles all of these conflicts, so one member with a pattern is
                // enough. A fix-it for reductions needs all members to have its pattern.
                if (shifts && parts.pattern == ConflictPattern::none) parts.pattern = pattern;
                if (!shifts && parts.pattern != pattern) parts.pattern = ConflictPattern::none;
            };
            const std::span<const RuleId> rules = conflict.reductions;
            if (conflict.shift)
                join(true, rules.first(1), patterns.of_shift(conflict, kernels_[conflict.state]));
            if (rules.size() > 1) join(false, rules, patterns.of_reductions(conflict));
        }
        return all;
    }

    void sum_up(ConflictGroup& group) const {
        std::ranges::sort(group.members);
        for (const std::size_t member : group.members) {
            const TableConflict& conflict = tables_.conflicts[member];
            const auto first = conflict.reductions.begin();
            group.terminals.insert(conflict.terminal);
            group.reductions.insert(first, group.shifts ? first + 1 : conflict.reductions.end());
            group.count += group.shifts ? 1 : conflict.reductions.size() - 1;
        }
        const auto first_rule = [&](std::size_t member) {
            return tables_.conflicts[member].reductions[0];
        };
        const TableConflict& shown =
            tables_.conflicts[std::ranges::min(group.members, {}, first_rule)];
        group.reduced = shown.reductions[0];
        group.rivals = group.shifts
                           ? std::vector{kernels_[*shown.shift][0].rule}
                           : std::vector(shown.reductions.begin() + 1, shown.reductions.end());
    }

    const Grammar& grammar_;
    const ParserTables& tables_;
    IdVector<StateId, std::span<const LrItem>> kernels_;
    IdVector<RuleId, RuleId> first_of_origin_;
};

}  // namespace

std::vector<ConflictGroup> group_conflicts(const Grammar& grammar, const ParserTables& tables) {
    return Grouping(grammar, tables).run();
}

}  // namespace plyx::detail
