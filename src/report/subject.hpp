// What a report is about, and its three forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/built.hpp"
#include "explain/explanations.hpp"
#include "explain/inspection.hpp"
#include "grammar/definition.hpp"

namespace plyx::detail {

// The alternatives of one nonterminal, as the user wrote them.
struct WrittenRule {
    std::string name;
    std::vector<const Alternative*> alternatives;
    bool is_inline = false;
};

// One of the things that a lexer state tries.
struct TokenRow {
    std::string name;
    std::string match;  // the pattern or the text
    std::string effect;
    Place place;
};

// The moves of a state that do the same. A reduction's symbols may be none, for all the others.
struct MoveRow {
    StateInfo::Move::Kind kind;
    std::size_t target;
    std::vector<std::string_view> symbols;
};

struct ReportSubject {
    ReportSubject(const Spec& spec, const BuildOptions& options);

    std::string report(ReportFormat format, const ExampleOptions& examples) const;

    const Grammar& grammar() const { return Built::of(parser)->grammar(); }
    const Lexicon& lexicon() const { return Built::of(parser)->lexicon(); }
    const Rule& rule(std::size_t index) const { return grammar().rules[RuleId(index)]; }

    const ParserTables& tables() const { return Built::of(parser)->tables.parser; }
    // As `written_name` gives the symbol that has this name.
    const std::string& written(std::string_view name) const { return written_names.at(name); }

    std::string counts() const;  // "9 rules, 18 states, ..."
    std::vector<TerminalId> listed_terminals() const;
    std::vector<TokenRow> token_rows(const LexerState& state) const;
    // When a rule wins, in words.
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
