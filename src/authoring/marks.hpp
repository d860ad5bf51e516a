// The parts of a `.plyx` file, each with its role. They come from the syntax of the file's reader,
// but no mistake stops the marking.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/service.hpp"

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
        word,  // one that the notation knows, such as `discard` or `longest`
        label,
        path,
        // The rest are names, and each role has its own.
        symbol,
        quoted,
        piece,
        state,
        parameter,
        token_rule,  // with its prefixes, so it holds a symbol and perhaps states
    };
    // A directive or an action only declares a name: that counts where nothing defines it.
    enum class Use { plain, declares, defines };

    Role role;
    Span span;
    Use use = Use::plain;
    std::size_t entry = 0;  // counted from 1
};

struct MarkedFile {
    explicit MarkedFile(SharedText of_text);

    std::string_view at(Span span) const { return text->source().text(span); }
    // The name, or the text between the quotes. That is empty if it has a bad escape.
    std::string value_of(const Part& part) const;

    SharedText text;
    std::vector<Entry> entries;
    std::vector<Part> parts;  // in the order of the text
};

bool is_plyx_name(std::string_view text);

}  // namespace plyx::detail::lsp
