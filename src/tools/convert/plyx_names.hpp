// The names that the symbols of Bison and flex have in a `.plyx` file.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail::conversion {

// Replaces each character that a name in a `.plyx` file cannot have at its place with `_`.
std::string spellable(std::string name);
// Adds `name` to `taken`, with as many `_` after it as it needs to be new.
std::string take_unused(std::string name, std::set<std::string>& taken);

class PlyxNames {
public:
    // Reserves every name of the grammar, so that no new one clashes with them.
    explicit PlyxNames(const Definition& bison);

    // Takes a `SymbolName::spelling`.
    std::string of(const std::string& spelling);
    std::string of(const SymbolName& symbol) { return of(symbol.spelling()); }
    // A new name for the next mid-rule action of a nonterminal.
    std::string marker_in(const std::string& nonterminal);
    std::string unused(std::string name) { return take_unused(std::move(name), taken_); }

    // From now on, the terminal is written as its text in quotes.
    void quote(const std::string& terminal, const std::string& text) { quoted_[terminal] = text; }
    bool is_quoted(const std::string& terminal) const { return quoted_.contains(terminal); }

    // From the old name to the new one.
    const std::map<std::string, std::string>& renamed() const { return renamed_; }

private:
    std::set<std::string> taken_;
    std::map<std::string, std::string> renamed_;
    std::map<std::string, std::string> quoted_;
    std::map<std::string, std::size_t> marker_counts_;
};

}  // namespace plyx::detail::conversion
