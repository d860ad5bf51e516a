// Gives the symbols their numbers while a definition is resolved.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "frontend/resolve/definition.hpp"
#include "model/language/grammar.hpp"

namespace plyx::detail {

class SymbolTable {
public:
    SymbolTable(Grammar& grammar, Diagnostics& diagnostics);

    // These find the symbol, or add it. A quoted terminal's name has its quotes.
    TerminalId terminal(const std::string& name, const Place& place);
    TerminalId terminal(const SymbolName& name) { return terminal(name.spelling(), name.place); }
    NonterminalId nonterminal(const Word& name);

    std::optional<TerminalId> find_terminal(const std::string& name) const;
    std::optional<NonterminalId> find_nonterminal(const std::string& name) const;

    // Looks up a symbol of a right-hand side. An undefined name is reported once, and becomes a
    // nonterminal with no rules.
    SymbolId use(const SymbolName& name);
    void report_undefined(const std::string& name, const Place& place);

private:
    Grammar& grammar_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string, TerminalId> terminals_;
    std::unordered_map<std::string, NonterminalId> nonterminals_;
    std::size_t suggestions_left_ = 100;  // limited, because each one searches all names
};

}  // namespace plyx::detail
