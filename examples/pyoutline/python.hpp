// The Python language, up to 3.13. It builds no tree: a few actions note what the outline needs,
// and most rules have no action at all.
#pragma once

#include <cstddef>
#include <plyx/plyx.hpp>
#include <string>
#include <vector>

#include "outline.hpp"

namespace pyoutline {

// The state of one parse, which actions and callbacks reach through a plyx::Context.
struct Reader {
    const plyx::Source* source = nullptr;
    const plyx::Lexer* lexer = nullptr;
    bool wants_calls = false;

    Outline outline = {};
    std::vector<std::string> scopes = {""};
    std::size_t looked_until = 0;  // how far the lexer has looked ahead of a `match`

    // The tokens in `span`. Whatever lies between two of them becomes one space.
    std::string one_line(plyx::Span span) const;
};
using Context = plyx::Context<Reader>;

// The value of an expression: enough to tell whether it can be assigned to.
enum class Form {
    dotted_name,  // a.b
    single,       // a[0], f().b, (a)
    starred,      // *a
    sequence,     // a, *b
    value,        // all that is no target
};

void add_tokens(plyx::Spec& g);
void add_statements(plyx::Spec& g);
void add_definitions(plyx::Spec& g);
void add_expressions(plyx::Spec& g);
void add_arguments(plyx::Spec& g);

plyx::Parser<void> make_parser();

// Throws ParseError.
Outline read_outline(const plyx::Parser<void>& parser, const plyx::Source& source, bool with_calls);

}  // namespace pyoutline
