// Which rules a nonterminal has under each setting of the flags that can reach it.
//
// A flag matters to a nonterminal if one of its rules tests the flag, or hands it down to a symbol
// to which it matters. In
//
//     expr : expr '+' atom | [+In] expr 'in' atom | atom
//     atom : NAME | '(' expr[+In] ')'
//
// `In` matters to `expr` and not to `atom`. All functions here clear the flags that do not matter,
// so that the two kinds of `expr` share the states that parse an `atom`.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "compiler/lr/automaton.hpp"

namespace plyx::detail {

// One bit for each flag that is on.
using Flags = std::uint64_t;

class FlagFlow {
public:
    explicit FlagFlow(const Grammar& grammar);

    // Finds the rules for each setting that a parse can meet. Returns false if there are more
    // settings than the allowance covers.
    bool find_rules(Allowance allowance);

    // Keeps the flags that matter to the symbols after the dot.
    Flags for_rest(LrItem item, Flags flags) const { return flags & place_of(item).still_matter; }
    // Returns the flags of the nonterminal after the dot.
    Flags handed_down(LrItem item, Flags flags) const;
    // Returns the rules whose guards hold, and whose symbols all derive some text.
    const std::vector<RuleId>& rules_of(NonterminalId symbol, Flags flags) const {
        return rules_.at({symbol, flags});
    }

private:
    struct Values {
        Flags on = 0;
        Flags off = 0;
    };
    struct Position {
        Values settings;
        Flags still_matter = 0;
    };
    using Variant = std::pair<NonterminalId, Flags>;

    const Position& place_of(LrItem item) const { return positions_[item.rule][item.dot]; }
    void find_what_matters();
    std::vector<Variant> variants_in(RuleId rule, Flags flags) const;
    void drop_endless_rules(const std::vector<Variant>& variants);

    const Grammar& grammar_;
    IdVector<RuleId, Values> guards_;
    IdVector<RuleId, std::vector<Position>> positions_;  // by dot
    IdVector<NonterminalId, Flags> matter_;
    std::map<Variant, std::vector<RuleId>> rules_;
};

}  // namespace plyx::detail
