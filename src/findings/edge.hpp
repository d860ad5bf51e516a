// Which symbols can stand at one edge of a symbol's text.
#pragma once

#include <map>
#include <vector>

#include "language/grammar.hpp"

namespace plyx::detail {

class Edge {
public:
    enum class Side { first, last };

    Edge(const Grammar& grammar, Side side) : grammar_(grammar), side_(side) {}

    // A symbol stands at its own edge.
    bool has(SymbolId outer, SymbolId inner);

private:
    std::vector<bool> reach(SymbolId from) const;

    const Grammar& grammar_;
    Side side_;
    std::map<SymbolId, std::vector<bool>> reached_;
};

}  // namespace plyx::detail
