// What `%prefer first` makes of the order of a rule's alternatives.
//
// A reading is the list of decisions that a top-down parser would make for it, and the least list
// wins (see runtime/forest/first_reading.hpp). A top-down parser cannot start with a left-recursive
// alternative, so those are decided as ANTLR 4 does it (Parr, Harwell and Fisher 2014,
// section 2.4):
//
//     e : e '*' e | '-' e | e '+' e | N     is read as     e : ('-' e | N) ('*' e | '+' e)*
//
// The alternatives in the loop are the rule's operators, and an earlier one binds tighter.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

// The choice to leave the loop of operators, which is made only if no operator will do.
constexpr std::uint32_t no_further_operator = ~std::uint32_t{0};

struct AlternativeRank {
    std::uint32_t choice = 0;
    LocalPrecedence precedence;
};

class AlternativeRanks {
public:
    AlternativeRanks() = default;
    explicit AlternativeRanks(const Instantiated& alternatives);

    AlternativeRank of(const Alternative& alternative) const { return ranks_.at(&alternative); }
    // Whether the item names a rule that has a left-recursive alternative.
    bool has_operators(const Item& item) const {
        return item.is_name() && left_recursive_.contains(item.symbol.text);
    }

private:
    std::map<const Alternative*, AlternativeRank> ranks_;
    std::set<std::string> left_recursive_;
};

// Applies `%prefer first` to the grammar. Without it, reports each `%lazy` and `%assoc`.
void set_preference(const Definition& definition, Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
