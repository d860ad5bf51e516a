// Proposes changes to a grammar that might remove a group of conflicts, the likeliest first.
#pragma once

#include <span>
#include <vector>

#include "frontend/resolve/definition.hpp"
#include "frontend/warnings/conflict_groups.hpp"
#include "frontend/warnings/edge.hpp"

namespace plyx::detail {

// No proposal overrides a precedence that the grammar declares. Only a trial can tell whether one
// works.
class Proposer {
public:
    Proposer(const Definition& definition, const Grammar& grammar)
        : definition_(definition), grammar_(grammar) {}

    std::vector<FixIt> fixits_for(const ConflictGroup& group);

private:
    // The operators that a rule has only through other rules, as in `e : e op e` with `op : '+'`.
    struct IndirectOperators {
        std::set<NonterminalId> carriers;  // the rules, such as `op`, that hold them
        bool is_declared = false;          // one of those operators has a precedence
    };

    std::vector<FixIt> for_operators(const ConflictGroup& group);
    std::vector<FixIt> for_dangling_else(const ConflictGroup& group);
    std::vector<FixIt> for_empty_rules(const ConflictGroup& group) const;
    std::vector<FixIt> for_lookahead(const ConflictGroup& group) const;

    std::span<const SymbolId> operator_part(const Rule& rule);
    IndirectOperators indirect_operators(const Rule& rule, const ConflictGroup& group);
    bool give_precedence(RuleId id, std::span<const SymbolId> part, FixIt& fixit);
    bool add_prec(RuleId id, std::optional<TerminalId> terminal, FixIt& fixit);
    void declare(TerminalId id, FixIt& fixit) const;

    std::uint32_t level_of(TerminalId id) const { return grammar_.terminals[id].precedence.level; }
    std::optional<TerminalId> first_declared(std::span<const SymbolId> symbols) const;
    bool is_written(NonterminalId id) const {
        return grammar_.nonterminals[id].role == Nonterminal::Role::written;
    }

    const Definition& definition_;
    const Grammar& grammar_;
    Edge first_{grammar_, Edge::Side::first};
    Edge last_{grammar_, Edge::Side::last};
};

}  // namespace plyx::detail
