// The ways to spell written items with plain symbols.
#pragma once

#include <cstdint>
#include <vector>

#include "grammar/definition.hpp"
#include "language/grammar.hpp"

namespace plyx::detail {

struct Expansion {
    std::vector<SymbolId> symbols;
    std::vector<std::uint32_t> leaves;  // of the symbols, if the grammar has labels
    std::vector<Shape> shapes;          // of the items
};
using Expansions = std::vector<Expansion>;

// Each head before each tail, and each spelling once.
Expansions product(Expansions heads, Expansions tails);
// `inner` as the parts of the one shape of `item`.
Expansion enclosed(Expansion inner, Shape::Kind kind, const Item& item);

}  // namespace plyx::detail
