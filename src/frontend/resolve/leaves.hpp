// The leaves of an alternative are its symbols, numbered from left to right through its groups,
// its repetitions and the alternatives of the inline rules that it uses. Labels belong to leaves,
// and not to the symbols of plain rules, so that repetitions with different labels can share one
// helper. In `s : (W@key N)+ ';'` the leaves are W, N and ';', and only the first has a label.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

struct Leaf {
    std::uint32_t label = 0;  // as in `Rule::labels`
    bool is_quoted = false;
    bool is_alone = true;    // nothing else is in its choice, nor in any choice around it
    bool separates = false;  // it is the separator of a list
};

class Leaves {
public:
    // Fills the grammar's labels. Reports inline rules that cannot be expanded, and makes them
    // ordinary.
    Leaves(const Instantiated& alternatives, const SymbolTable& symbols, Grammar& grammar,
           Diagnostics& diagnostics);

    std::vector<Leaf> of(const Sequence& items) const;
    std::vector<Leaf> of(const Item& item) const;

private:
    void add_inline_rules(const Instantiated& alternatives, const SymbolTable& symbols,
                          Grammar& grammar, Diagnostics& diagnostics);

    std::map<std::string, std::uint32_t> labels_;
    std::map<std::string, std::vector<Leaf>> of_inline_rule_;
};

}  // namespace plyx::detail
