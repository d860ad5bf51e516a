// Writes the parser rules of an ANTLR grammar as productions for `%prefer first`.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/remarks.hpp"

namespace plyx::detail::antlr {

// Each public function returns whole lines, or throws a GrammarError.
class ProductionWriter {
public:
    ProductionWriter(const G4Grammar& grammar, Remarks& remarks)
        : grammar_(grammar), remarks_(remarks) {}

    std::string write(const Rule& rule);
    // Call this last. `made` has the terminals that the lexer makes. If `start` is empty, the start
    // is the first rule that has an EOF and that no other uses, or else the first rule.
    std::string directives(std::string_view start, const std::set<std::string_view>& made) const;

private:
    // A line may break between two words.
    using Words = std::vector<std::string>;

    const Rule& start_rule(std::string_view name) const;
    std::string rule_name(std::string_view name) const;
    Words of_sequence(const std::vector<Element>& elements);
    Words of_atom(const Element& element);
    Words of_negation(const Element& element);
    std::string symbol(const Element& element);
    std::string quoted(const Element& literal) const;

    const G4Grammar& grammar_;
    Remarks& remarks_;
    std::set<std::string_view> used_terminals_;
};

}  // namespace plyx::detail::antlr
