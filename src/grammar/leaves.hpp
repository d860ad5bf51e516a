// The leaves of an alternative are its symbols, numbered from left to right through its groups,
// its repetitions and the alternatives of the inline rules that it uses. Labels belong to leaves,
// so that repetitions with different labels can share a helper, and a label changes no table.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grammar/templates.hpp"

namespace plyx::detail {

struct Leaf {
    std::uint32_t label = 0;  // as in `Rule::labels`
    bool is_quoted = false;
    bool is_alone = true;  // in its choice, and so is each group around it
    bool separates = false;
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
