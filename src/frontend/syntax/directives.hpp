// Applies the `%directives` of a `.plyx` file to a definition. The members of Spec that have the
// same names come here too.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

constexpr std::string_view directive_names[] = {
    "state",      "flags",      "match",  "literals", "tokens",   "left",      "right",
    "nonassoc",   "precedence", "start",  "keep",     "expect",   "algorithm", "compat",
    "indent",     "display",    "prec",   "empty",    "priority", "eof",       "nocase",
    "contextual", "reserved",   "allow",  "inline",   "include",  "extend",    "highlight",
    "outline",    "brackets",   "prefer", "lazy",     "assoc",    "scope",     "define",
    "declare",    "refer",      "after",  "override", "todo"};

struct Directive {
    Word name;  // without the `%`
    std::vector<SymbolName> arguments;
    // `-> outcome(operand)` after the arguments.
    std::optional<Word> outcome;
    std::optional<SymbolName> operand;
};

// `included_paths` reads `%include`, and `apply_directive` all others. Both throw Unreadable.
void apply_directive(const Directive& directive, Definition& definition);
std::vector<Word> included_paths(const Directive& directive);

// Empty unless the directive is "left", "right", "nonassoc" or "precedence".
std::optional<Associativity> associativity_named(std::string_view directive);

// Empty unless the directive is "scope", "define", "declare" or "refer".
std::optional<NameDirective::Role> name_role_of(std::string_view directive);

}  // namespace plyx::detail
