// The names of a language's symbols and lexer states, by number and by name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/language/language.hpp"

namespace plyx::detail {

// One copy of each distinct name lasts as long as the program, so a Token may outlive its lexer.
const std::string* intern(std::string_view name);

// Returns the label's number, counted from 1. Throws a GrammarError for an unknown label, since a
// misspelt one would otherwise look like an absent child.
std::size_t number_of_label(const std::vector<std::string>& labels, std::string_view label);

class SymbolNames {
public:
    explicit SymbolNames(const Language& language);

    // The name of each symbol. The names of terminals are interned.
    const std::vector<const std::string*>& by_number() const { return by_number_; }
    // The names of tree nodes: first one for each symbol, then one for each `-> name`.
    const std::vector<const std::string*>& of_nodes() const { return of_nodes_; }
    // What a tree calls its trivia: the token rules, then `$ignored` and `$illegal`.
    const std::vector<const std::string*>& of_trivia() const { return of_trivia_; }
    // The `Node::id` of each name in `of_nodes` and in `of_trivia`. Equal names share an id, and a
    // terminal's id is its own number. `node_ids` has one extra entry, for the class `error` of a
    // typed tree.
    const std::vector<std::uint32_t>& node_ids() const { return node_ids_; }
    const std::vector<std::uint32_t>& trivia_ids() const { return trivia_ids_; }
    // Throws a GrammarError at `user` if no node can have this name.
    std::uint32_t node_id(std::string_view name, const Place& user) const;
    // Throws a GrammarError at `user` if there is no such terminal.
    TerminalId terminal(std::string_view name, const Place& user) const;
    // Throws a GrammarError at `user` if there is no such lexer state.
    LexerStateId lexer_state(std::string_view name, const Place& user) const {
        // A callback may look up a state at every token, and a short list is quickest to scan.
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

    std::vector<const std::string*> by_number_, of_nodes_, of_trivia_;
    std::vector<std::uint32_t> node_ids_, trivia_ids_;
    std::unordered_map<std::string_view, std::uint32_t> ids_;
    std::unordered_map<std::string_view, TerminalId> terminals_;
    std::vector<NamedState> lexer_states_;  // sorted
};

}  // namespace plyx::detail
