// An index of a `.plyx` file: where its entries are, and the role of each word and string in them.
// It is made with the syntax that reads grammars, but it goes on past mistakes, because a file that
// is being edited nearly always has one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

// A directive, an assignment or a production.
struct Entry {
    enum class Kind { directive, token_rule, piece, production };

    Kind kind;
    Span span;
    Span name;
};

struct Part {
    enum class Role {
        comment,
        string,
        number,
        directive,
        word,  // a word that the notation knows, such as `discard` or `longest`
        label,
        path,
        // The remaining roles are names. Each of them is a namespace of its own.
        symbol,
        quoted,
        piece,
        state,
        parameter,
        token_rule,  // such as `t_text_NAME`, which holds a symbol and perhaps lexer states
    };
    // `%tokens A` and `-> type(A)` only declare A. A declaration stands in for the definition of a
    // name that has none.
    enum class Use { plain, declares, defines };

    Role role;
    Span span;
    Use use = Use::plain;
    std::size_t entry = 0;  // the entry that holds it, counted from 1; 0 before the first
};

struct FileIndex {
    explicit FileIndex(SharedText of_text);

    std::string_view at(Span span) const { return text->source().text(span); }
    // Returns a name as it is, and a string without its quotes. A bad escape gives an empty string.
    std::string value_of(const Part& part) const;

    SharedText text;
    std::vector<Entry> entries;
    std::vector<Part> parts;  // in the order of the text
};

bool is_plyx_name(std::string_view text);

}  // namespace plyx::detail::lsp
