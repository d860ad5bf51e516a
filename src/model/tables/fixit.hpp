// A change to a grammar's text that ends one group of conflicts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "model/language/grammar.hpp"

namespace plyx::detail {

struct FixIt {
    // A `%prec` for the alternative that `rule` comes from.
    struct Mark {
        RuleId rule;
        std::optional<TerminalId> terminal;  // none for a new name, which the fix-it declares

        static auto fields(auto& self) { return std::tie(self.rule, self.terminal); }
    };

    std::uint32_t group = 0;  // an index into what `group_conflicts` returns
    bool uses_ielr = false;
    std::vector<NonterminalId> inlined;
    std::vector<NonterminalId> made_optional;  // each loses its empty rule, and its uses get a `?`

    // `declared` and the new name get a precedence, after `levels_below` of the grammar's own.
    // With no associativity, the new name has a line of its own, before the other.
    std::vector<TerminalId> declared;
    Associativity associativity = Associativity::none;
    std::uint32_t levels_below = 0;
    std::vector<TerminalId> regrouped;  // the `%precedence` line of each gets the associativity
    std::vector<Mark> marks;

    std::uint32_t shift_reduce_left = 0, reduce_reduce_left = 0;

    static auto fields(auto& self) {
        return std::tie(self.group, self.uses_ielr, self.inlined, self.made_optional, self.declared,
                        self.associativity, self.levels_below, self.regrouped, self.marks,
                        self.shift_reduce_left, self.reduce_reduce_left);
    }

    bool has_new_name() const {
        return std::ranges::any_of(marks, [](const Mark& mark) { return !mark.terminal; });
    }

    // Whether every index is in range.
    bool is_valid(const Grammar& grammar) const {
        using std::ranges::all_of;
        const auto is_terminal = [&](TerminalId id) { return grammar.terminals.has(id); };
        const auto is_nonterminal = [&](NonterminalId id) { return grammar.nonterminals.has(id); };
        const auto is_mark = [&](const Mark& mark) {
            return grammar.rules.has(mark.rule) && (!mark.terminal || is_terminal(*mark.terminal));
        };
        return all_of(inlined, is_nonterminal) && all_of(made_optional, is_nonterminal) &&
               all_of(declared, is_terminal) && all_of(regrouped, is_terminal) &&
               all_of(marks, is_mark) && associativity <= Associativity::none;
    }
};

}  // namespace plyx::detail
