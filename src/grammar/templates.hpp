// Makes an ordinary nonterminal of each distinct use of a template.
#pragma once

#include <deque>
#include <vector>

#include "grammar/symbol_table.hpp"

namespace plyx::detail {

// Alternatives with no parameter or argument. An instance is a name such as "commas<expr>".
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

// `alternative` with `arguments` in the places of its parameters.
Alternative with_arguments(const Alternative& alternative, const Sequence& arguments);

}  // namespace plyx::detail
