#include "compiler/report/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "api/front.hpp"
#include "api/spec_data.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

std::vector<WrittenRule> written_rules(const Definition& definition) {
    std::vector<WrittenRule> rules;
    std::map<std::string_view, std::size_t> positions;
    for (const Alternative& alternative : definition.alternatives) {
        const auto [known, is_new] = positions.emplace(alternative.lhs.text, rules.size());
        if (is_new) rules.push_back({alternative.lhs.text, {}});
        rules[known->second].alternatives.push_back(&alternative);
    }
    for (const Word& name : definition.inlined) {
        if (positions.contains(name.text)) rules[positions[name.text]].is_inline = true;
    }
    return rules;
}

std::string effect_of(const ReportSubject& subject, const TokenRule& rule) {
    std::vector<std::string> effects;
    if (!rule.terminal) {
        if (!rule.wants_more && !rule.failure) effects.emplace_back("discard");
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
    if (rule.wants_more) effects.emplace_back("more");
    if (rule.failure) effects.push_back(fmt::format("fail({})", python_repr(*rule.failure)));
    if (rule.has_callback) effects.emplace_back("callback");
    return fmt::to_string(fmt::join(effects, ", "));
}

}  // namespace

ReportSubject::ReportSubject(const Spec& spec, const BuildOptions& options)
    : definition(definition_of(spec)),
      inspection(inspect(spec, options)),
      states(parser.states()),
      rules(written_rules(definition)),
      written_names(written_names_of(grammar())) {}

std::string ReportSubject::report(ReportFormat format, const ExampleOptions& examples) const {
    if (format == ReportFormat::dot) return dot_report(*this);
    const std::vector<ExplainedGroup> conflicts = explain_groups(parser, examples);
    return (format == ReportFormat::html ? html_report : text_report)(*this, conflicts);
}

std::string ReportSubject::counts() const {
    return fmt::format("{}, {}, {} shift/reduce and {} reduce/reduce conflicts",
                       counted(grammar().rules.size(), "rule"), counted(states.size(), "state"),
                       tables().shift_reduce_count(), tables().reduce_reduce_count());
}

std::vector<TerminalId> ReportSubject::listed_terminals() const {
    std::vector<TerminalId> listed;
    for (const TerminalId id : grammar().terminals.ids()) {
        if (!rules.empty() && id != end_terminal && id != error_terminal) listed.push_back(id);
    }
    return listed;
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
            const std::string kind = is_quoted ? "quoted terminal" : "literal";
            rows.push_back({in_quotes(token.text), python_repr(token.text),
                            token.comparison == ignore_case ? kind + " in any case" : kind,
                            token.place});
        }
    }
    return rows;
}

std::string ReportSubject::matching() const {
    return fmt::format(
        "{}The {} wins. A quoted terminal wins if it is at least as long.",
        lexicon().contextual ? "Only the rules whose terminal can come next compete. " : "",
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
