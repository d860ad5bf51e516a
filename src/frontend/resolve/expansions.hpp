// The ways to spell written items with plain symbols. `a? (b | c)` has four such expansions.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/resolve/definition.hpp"
#include "model/language/grammar.hpp"

namespace plyx::detail {

struct Expansion {
    std::vector<SymbolId> symbols;
    std::vector<Shape> shapes;  // one for each written item
    // In a grammar with labels, these two have an element for each symbol: the number of its first
    // leaf (see leaves.hpp), and a number that is equal for symbols whose leaves have equal labels.
    std::vector<std::uint32_t> leaves;
    std::vector<std::uint32_t> labellings;
    // These two are for `%prefer first`.
    std::vector<Decision> decisions;
    std::uint32_t right_bound = 0;  // for the last symbol: see LocalPrecedence
    std::vector<Condition> conditions;
};
using Expansions = std::vector<Expansion>;

// Whether `one` makes the lower choice where the two first differ.
bool is_preferred(const Expansion& one, const Expansion& other);

// Each head followed by each tail. If two results have the same symbols and labels, as those of
// `a? a?` do, only the first is kept, and its items that differ are marked as ambiguous. If their
// labels differ, both are kept, and the parser's tables then show the conflict.
Expansions product(Expansions heads, Expansions tails);
// Makes the shapes of `inner` the parts of one new shape, which is that of `item`.
Expansion enclosed(Expansion inner, Shape::Kind kind, const Item& item);
// Whether two of the expansions have the same symbols.
bool has_repeated_spelling(const Expansions& expansions);

}  // namespace plyx::detail
