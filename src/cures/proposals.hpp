// The changes that might end a group of conflicts, the likeliest first.
#pragma once

#include <span>
#include <vector>

#include "findings/conflict_groups.hpp"
#include "findings/edge.hpp"
#include "grammar/definition.hpp"

namespace plyx::detail {

// No proposal overrides a precedence that the grammar declares. Whether one works is for its trial.
class Proposer {
public:
    Proposer(const Definition& definition, const Grammar& grammar)
        : definition_(definition), grammar_(grammar) {}

    std::vector<Cure> cures_for(const ConflictGroup& group);

private:
    // What `e : e op e` has in place of an operator.
    struct Hidden {
        std::set<NonterminalId> carriers;
        bool is_declared = false;  // some terminal in them has a precedence
    };

    std::vector<Cure> for_operators(const ConflictGroup& group);
    std::vector<Cure> for_dangling_else(const ConflictGroup& group);
    std::vector<Cure> for_empty_rules(const ConflictGroup& group) const;
    std::vector<Cure> for_lookahead(const ConflictGroup& group) const;

    std::span<const SymbolId> operator_part(const Rule& rule);
    Hidden hidden_in(const Rule& rule, const ConflictGroup& group);
    bool give_precedence(RuleId id, std::span<const SymbolId> part, Cure& cure);
    bool mark(RuleId id, std::optional<TerminalId> terminal, Cure& cure);
    void declare(TerminalId id, Cure& cure) const;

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
