// What each `%directive` of a `.plyx` file, and its C++ twin, adds to a definition.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grammar/definition.hpp"

namespace plyx::detail {

constexpr std::string_view directive_names[] = {
    "state",     "flags",    "match",      "literals",   "tokens",   "left",
    "right",     "nonassoc", "precedence", "start",      "keep",     "expect",
    "algorithm", "compat",   "indent",     "display",    "prec",     "empty",
    "priority",  "eof",      "nocase",     "contextual", "reserved", "allow",
    "inline",    "include",  "extend",     "highlight",  "outline"};

struct Directive {
    Word name;  // without the `%`
    std::vector<SymbolName> arguments;
    // `-> outcome(operand)` after the arguments.
    std::optional<Word> outcome;
    std::optional<SymbolName> operand;
};

// These throw Unreadable. The second is for `%include`, and the first for all others.
void apply_directive(const Directive& directive, Definition& definition);
std::vector<Word> included_paths(const Directive& directive);

// For "left", "right", "nonassoc" and "precedence".
std::optional<Associativity> associativity_named(std::string_view directive);

}  // namespace plyx::detail
