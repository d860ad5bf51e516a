// The places where the names of a grammar stand.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/authoring/grammar_files.hpp"

namespace plyx::detail::lsp {

// A token rule's name such as `t_text_NAME` gives two occurrences: a lexer state and a terminal.
struct Occurrence : Part {
    const FileIndex* file;
    std::string name;
    bool is_in_token_rule = false;

    // True if the name stands in a production. A symbol that is defined or declared there is a
    // rule or a node, and not a terminal.
    bool is_rule() const {
        return entry != 0 && file->entries[entry - 1].kind == Entry::Kind::production;
    }
    bool is_same_name(const Occurrence& other) const {
        return role == other.role && name == other.name &&
               (role != Role::parameter || (file == other.file && entry == other.entry));
    }
};

std::vector<Occurrence> occurrences_in(const Files& files);
// Returns the terminal that a token rule `t_NAME` would make in a grammar with these names.
std::string terminal_named(const std::string& name, const std::vector<Occurrence>& among);

}  // namespace plyx::detail::lsp
