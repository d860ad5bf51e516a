// The names of a language's symbols and lexer states, by number and by name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/language.hpp"

namespace plyx::detail {

// One copy of each distinct name lasts as long as the program, so a Token may outlive its lexer.
const std::string* intern(std::string_view name);

class SymbolNames {
public:
    explicit SymbolNames(const Language& language);

    // Those of the terminals are interned.
    const std::vector<const std::string*>& by_number() const { return by_number_; }
    // What a tree calls them, and then the names that `-> name` gives.
    const std::vector<const std::string*>& of_nodes() const { return of_nodes_; }
    // Throws a GrammarError at `user` if there is no such terminal.
    TerminalId terminal(std::string_view name, const Place& user) const;
    // The same for a lexer state.
    LexerStateId lexer_state(std::string_view name, const Place& user) const;

private:
    std::vector<const std::string*> by_number_, of_nodes_;
    std::unordered_map<std::string_view, TerminalId> terminals_;
    std::vector<std::pair<std::string_view, LexerStateId>> lexer_states_;  // sorted
};

}  // namespace plyx::detail
