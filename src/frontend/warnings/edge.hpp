// Tells which symbols a symbol's derivations can start with, or end with. This is FIRST or LAST,
// with nonterminals included.
#pragma once

#include <map>
#include <vector>

#include "model/language/grammar.hpp"

namespace plyx::detail {

class Edge {
public:
    enum class Side { first, last };

    Edge(const Grammar& grammar, Side side) : grammar_(grammar), side_(side) {}

    // True if `outer` derives something with `inner` at that edge. A symbol is at its own edge.
    bool has(SymbolId outer, SymbolId inner);

private:
    std::vector<bool> reach(SymbolId from) const;

    const Grammar& grammar_;
    Side side_;
    std::map<SymbolId, std::vector<bool>> reached_;
};

}  // namespace plyx::detail
