// All that a run reads, and never changes.
#pragma once

#include <memory>
#include <optional>

#include "language/language.hpp"
#include "runtime/matcher.hpp"
#include "runtime/program.hpp"
#include "runtime/semantics.hpp"
#include "runtime/symbol_names.hpp"
#include "tables/table_set.hpp"

namespace plyx::detail {

// Its members point at each other, so it does not move.
struct Machine : std::enable_shared_from_this<Machine> {
    Machine(Language resolved, TableSet table_set)
        : language(std::move(resolved)), tables(std::move(table_set)) {}
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    const Grammar& grammar() const { return language.grammar; }
    const Lexicon& lexicon() const { return language.lexicon; }

    Language language;
    TableSet tables;
    Matcher matcher{language.lexicon, tables.lexer, boost_backtracker};
    SymbolNames names{language.grammar};
    Place place;  // of the whole definition

    TokenSemantics tokens;
    RuleSemantics rules;
    EnvUse env;
    std::optional<Program> program;  // a lexer has none
};

}  // namespace plyx::detail
