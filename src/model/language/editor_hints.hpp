// What `%highlight` and `%outline` tell an editor.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace plyx::detail {

// The types of semantic tokens in the Language Server Protocol.
constexpr auto token_types = std::to_array<std::string_view>(
    {"namespace",     "type",      "class",    "enum",     "interface",  "struct",
     "typeParameter", "parameter", "variable", "property", "enumMember", "event",
     "function",      "method",    "macro",    "keyword",  "modifier",   "comment",
     "string",        "number",    "regexp",   "operator", "decorator"});

// The protocol's kinds of symbols, which it numbers from 1 in this order.
constexpr auto symbol_kinds = std::to_array<std::string_view>(
    {"file",       "module",      "namespace", "package",   "class",        "method",   "property",
     "field",      "constructor", "enum",      "interface", "function",     "variable", "constant",
     "string",     "number",      "boolean",   "array",     "object",       "key",      "null",
     "enumMember", "struct",      "event",     "operator",  "typeParameter"});

struct EditorHint {
    std::string symbol;  // as a tree names it
    std::string kind;    // one of `token_types`, or of `symbol_kinds`
};

// If a symbol has two hints, the later one holds.
struct EditorHints {
    std::vector<EditorHint> highlights;
    std::vector<EditorHint> outlined;
};

}  // namespace plyx::detail
