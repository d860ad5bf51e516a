// The names of a language's symbols, by number and by name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/grammar.hpp"

namespace plyx::detail {

// One copy of each distinct name lasts as long as the program, so a Token may outlive its lexer.
const std::string* intern(std::string_view name);

class SymbolNames {
public:
    explicit SymbolNames(const Grammar& grammar);

    // Those of the terminals are interned.
    const std::vector<const std::string*>& by_number() const { return by_number_; }
    // Throws a GrammarError at `user` if there is no such terminal.
    TerminalId terminal(std::string_view name, const Place& user) const;

private:
    std::vector<const std::string*> by_number_;
    std::unordered_map<std::string_view, TerminalId> terminals_;
};

}  // namespace plyx::detail
