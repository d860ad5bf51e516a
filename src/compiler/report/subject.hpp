// All that a report shows of a grammar, gathered once for the three formats.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/compiled_grammar.hpp"
#include "compiler/counterexamples/explanations.hpp"
#include "compiler/counterexamples/inspection.hpp"
#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

// The alternatives of one nonterminal, as the user wrote them.
struct WrittenRule {
    std::string name;
    std::vector<const Alternative*> alternatives;
    bool is_inline = false;
};

// A row in the table of a lexer state: one token rule, or the ignored characters.
struct TokenRow {
    std::string name;
    std::string match;  // the pattern or the text
    std::string effect;
    Place place;
};

// The symbols on which a state makes one and the same move. A default reduction has no symbols.
struct MoveRow {
    StateInfo::Move::Kind kind;
    std::size_t target;
    std::vector<std::string_view> symbols;
};

struct ReportSubject {
    ReportSubject(const Spec& spec, const BuildOptions& options);

    std::string report(ReportFormat format, const ExampleOptions& examples) const;

    const Grammar& grammar() const { return CompiledGrammar::of(parser)->grammar(); }
    const Lexicon& lexicon() const { return CompiledGrammar::of(parser)->lexicon(); }
    const Rule& rule(std::size_t index) const { return grammar().rules[RuleId(index)]; }

    const ParserTables& tables() const { return CompiledGrammar::of(parser)->tables.parser; }
    // Returns what `written_name` gives for the symbol of this name.
    const std::string& written(std::string_view name) const { return written_names.at(name); }

    std::string counts() const;  // "9 rules, 18 states, ..."
    std::vector<TerminalId> listed_terminals() const;
    std::vector<TokenRow> token_rows(const LexerState& state) const;
    // Says in words how the lexer chooses among its rules.
    std::string matching() const;
    std::vector<MoveRow> move_rows(std::size_t state) const;

    Definition definition;
    Inspection inspection;
    const ParserBase& parser = inspection.parser;
    std::vector<StateInfo> states;
    std::vector<WrittenRule> rules;
    WrittenNames written_names;
};

std::string html_report(const ReportSubject& subject, const std::vector<ExplainedGroup>& conflicts);
std::string text_report(const ReportSubject& subject, const std::vector<ExplainedGroup>& conflicts);
std::string dot_report(const ReportSubject& subject);

}  // namespace plyx::detail
