// Instantiates templates. Each distinct use, such as `list<expr>`, becomes an ordinary nonterminal
// of that name, whose alternatives are the template's with the arguments put in.
#pragma once

#include <deque>
#include <vector>

#include "frontend/resolve/symbol_table.hpp"

namespace plyx::detail {

// All alternatives of a definition, with no parameters or arguments left in them.
struct Instantiated {
    struct Entry {
        AlternativeId written;
        const Alternative* alternative;  // the definition's own, or one of `made`
    };

    std::vector<Entry> entries;  // in written order
    std::deque<Alternative> made;
};

// A use that cannot be expanded is reported, and becomes a nonterminal with no rules.
Instantiated instantiate(const Definition& definition, SymbolTable& symbols,
                         Diagnostics& diagnostics);

// Copies `alternative`, with `arguments` in the places of its parameters.
Alternative with_arguments(const Alternative& alternative, const Sequence& arguments);

}  // namespace plyx::detail
