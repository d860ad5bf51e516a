// The names that a Bison grammar's symbols have in a `.plyx` file.
#pragma once

#include <map>
#include <set>
#include <string>

#include "grammar/definition.hpp"

namespace plyx::command {

class PlyxNames {
public:
    // Reserves every name of the grammar, so that no new one clashes with them.
    explicit PlyxNames(const detail::Definition& bison);

    std::string of(const std::string& name);
    std::string of(const detail::SymbolName& symbol);
    // A new name for the next mid-rule action of a nonterminal.
    std::string marker_in(const std::string& nonterminal);

    // From Bison's name to the new one.
    const std::map<std::string, std::string>& renamed() const { return renamed_; }

private:
    std::string take_unused(std::string name);

    std::set<std::string> taken_;
    std::map<std::string, std::string> renamed_;
    std::map<std::string, std::size_t> marker_counts_;
};

}  // namespace plyx::command
