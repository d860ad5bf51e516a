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
    LexerStateId lexer_state(std::string_view name, const Place& user) const {
        // A callback may name one at every token, and most lexers have few.
        constexpr std::size_t few = 8;
        if (lexer_states_.size() <= few) {
            for (const auto& [known, state] : lexer_states_) {
                if (known == name) return state;
            }
        }
        return search_lexer_state(name, user);
    }

private:
    using NamedState = std::pair<std::string_view, LexerStateId>;

    LexerStateId search_lexer_state(std::string_view name, const Place& user) const;

    std::vector<const std::string*> by_number_, of_nodes_;
    std::unordered_map<std::string_view, TerminalId> terminals_;
    std::vector<NamedState> lexer_states_;  // sorted
};

}  // namespace plyx::detail
