// Declares the rules of a definition, and applies the directives that name them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

class RuleNames {
public:
    // Applies `%keep` and `%inline`, and passes the `%allow` of a template on to its instances.
    RuleNames(const Definition& definition, const Instantiated& alternatives, SymbolTable& symbols,
              Grammar& grammar, Diagnostics& diagnostics);

    // Adds a rule `$accept : start $end` for each start symbol. Afterwards the grammar has one,
    // unless it has no productions or an error has been reported.
    void add_starts();
    // Call this after the productions have been lowered, since they add the quoted terminals.
    void add_display_names();

private:
    // The rule of this name, or the instances of this template. Reports a name that is neither.
    std::vector<NonterminalId> find(const Word& name);
    bool is_inline(NonterminalId id) const;
    void refuse_node(const Place& place, std::string_view rule);
    void add_start(const Word& name);
    void warn_if_only_extended(const Word& start);

    const Definition& definition_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::vector<NonterminalId>, std::less<>> instances_;  // by template
};

}  // namespace plyx::detail
