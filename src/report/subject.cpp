#include "report/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "api/spec_data.hpp"
#include "findings/conflict_wording.hpp"
#include "front/front.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

std::string sequence_text(const Sequence& items);

std::string item_text(const Item& item) {
    if (item.kind == Item::Kind::symbol) return item.symbol.spelling();
    if (item.kind == Item::Kind::mid_rule_action) return "{...}";
    if (item.kind == Item::Kind::group) {
        std::vector<std::string> choices;
        std::ranges::transform(item.choices, std::back_inserter(choices), sequence_text);
        return fmt::format("({})", fmt::join(choices, " | "));
    }
    const auto inner = [](const Item& part) {
        return part.operand.empty() ? item_text(part) : '(' + item_text(part) + ')';
    };
    const char mark = item.kind == Item::Kind::option ? '?'
                      : item.kind == Item::Kind::star ? '*'
                                                      : '+';
    return inner(item.operand[0]) + mark +
           (item.separator.empty() ? "" : " % " + inner(item.separator[0]));
}

std::string sequence_text(const Sequence& items) {
    std::string text;
    for (const Item& item : items) text.append(text.empty() ? "" : " ").append(item_text(item));
    return text.empty() ? "%empty" : text;
}

std::string effect_of(const ReportSubject& subject, const TokenRule& rule) {
    std::vector<std::string> effects;
    if (!rule.terminal) {
        effects.emplace_back("discard");
    } else if (const std::string& name = subject.grammar().name(*rule.terminal);
               !rule.name.ends_with(name)) {
        effects.push_back(fmt::format("type({})", name));
    }
    for (const Keyword& keyword : rule.keywords) {
        effects.push_back(fmt::format("{}={}{}", subject.grammar().name(keyword.terminal),
                                      python_repr(keyword.text),
                                      keyword.comparison == ignore_case ? " in any case" : ""));
    }
    for (const auto [kind, state] : rule.changes) {
        effects.push_back(kind == StateChange::Kind::pop
                              ? "pop"
                              : fmt::format("{}({})",
                                            kind == StateChange::Kind::push ? "push" : "begin",
                                            subject.lexicon().states[state].name));
    }
    if (rule.has_callback) effects.emplace_back("callback");
    return fmt::to_string(fmt::join(effects, ", "));
}

}  // namespace

std::string written_alternative(const Alternative& alternative) {
    std::string text = sequence_text(alternative.items);
    if (alternative.precedence) text += " %prec " + alternative.precedence->spelling();
    if (alternative.priority != 0) text += fmt::format(" %priority {}", alternative.priority);
    return text;
}

ReportSubject::ReportSubject(const Spec& spec, const BuildOptions& options)
    : definition(definition_of(spec)),
      inspection(inspect(spec, options)),
      states(parser.states()) {}

std::string ReportSubject::report(ReportFormat format, const ExampleOptions& examples) const {
    if (format == ReportFormat::dot) return dot_report(*this);
    const std::vector<ExplainedGroup> conflicts = explain_groups(parser, examples);
    return (format == ReportFormat::html ? html_report : text_report)(*this, conflicts);
}

std::string ReportSubject::counts() const {
    const ParserTables& tables = Built::of(parser)->tables.parser;
    return fmt::format("{}, {}, {} shift/reduce and {} reduce/reduce conflicts",
                       counted(grammar().rules.size(), "rule"), counted(states.size(), "state"),
                       tables.shift_reduce_count(), tables.reduce_reduce_count());
}

std::vector<Diagnostic> ReportSubject::other_warnings() const {
    std::vector<Diagnostic> warnings = parser.warnings();
    std::erase_if(warnings, is_about_conflicts);
    warnings.insert(warnings.begin(), inspection.errors.begin(), inspection.errors.end());
    return warnings;
}

std::vector<WrittenRule> ReportSubject::written_rules() const {
    std::vector<WrittenRule> rules;
    std::map<std::string_view, std::size_t> positions;
    for (const Alternative& alternative : definition.alternatives) {
        const auto [known, is_new] = positions.emplace(alternative.lhs.text, rules.size());
        if (is_new) rules.push_back({alternative.lhs.text, {}});
        rules[known->second].alternatives.push_back(&alternative);
    }
    return rules;
}

std::vector<std::string> ReportSubject::precedence_lines() const {
    constexpr std::array directives{"%left", "%right", "%nonassoc", "%precedence"};
    std::vector<std::string> lines;
    for (const auto& [associativity, symbols] : definition.precedence) {
        lines.emplace_back(directives[static_cast<std::size_t>(associativity)]);
        for (const SymbolName& symbol : symbols) lines.back() += ' ' + symbol.spelling();
    }
    return lines;
}

std::vector<TokenRow> ReportSubject::token_rows(const LexerState& state) const {
    std::vector<TokenRow> rows;
    if (!state.ignored.empty())
        rows.push_back({"ignore", python_repr(state.ignored), "discard", {}});
    for (const TokenRuleId id : state.rules) {
        const TokenRule& token = lexicon().rules[id];
        if (token.kind == TokenRule::Kind::pattern) {
            rows.push_back({token.name, token.text, effect_of(*this, token), token.place});
        } else {
            const bool is_quoted = token.kind == TokenRule::Kind::quoted;
            rows.push_back({token.name, python_repr(token.text),
                            is_quoted ? "quoted terminal" : "literal", token.place});
        }
    }
    return rows;
}

std::string ReportSubject::matching() const {
    return fmt::format("The {} wins. A quoted terminal wins if it is at least as long.",
                       lexicon().match == Match::longest ? "longest match, and of those the first,"
                                                         : "first pattern that matches");
}

std::vector<MoveRow> ReportSubject::move_rows(std::size_t state) const {
    using Kind = StateInfo::Move::Kind;
    std::vector<MoveRow> rows;
    std::map<std::pair<Kind, std::size_t>, std::size_t> positions;
    for (const auto& [kind, symbol, target] : states[state].moves) {
        const bool may_join = kind == Kind::reduce || kind == Kind::error;
        if (symbol.empty()) {
            rows.push_back({kind, target, {}});
        } else if (may_join && !positions.emplace(std::pair(kind, target), rows.size()).second) {
            rows[positions[{kind, target}]].symbols.emplace_back(symbol);
        } else {
            rows.push_back({kind, target, {symbol}});
        }
    }
    return rows;
}

}  // namespace plyx::detail

namespace plyx {

std::string report(const Spec& spec, ReportFormat format, const BuildOptions& build,
                   const ExampleOptions& examples) {
    return detail::ReportSubject(spec, build).report(format, examples);
}

}  // namespace plyx
