#include "tools/command/file_warnings.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>

#include "api/compiled_grammar.hpp"
#include "api/front.hpp"
#include "compiler/regex/pattern.hpp"
#include "frontend/resolve/allowed_warnings.hpp"
#include "support/text/compose.hpp"

namespace plyx::command {
namespace {

using detail::Regex;

// The facts about line ends that hold for every match of a regex.
struct LineEnds {
    bool starts_with_lf = false;
    bool ends_with_cr = false;
    bool has_crlf = false;
};

LineEnds line_ends_of(const Regex& regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::set)
        return {regex.set == detail::CodeSet('\n'), regex.set == detail::CodeSet('\r'), false};
    if (regex.min_width == 0 || regex.parts.empty() || regex.kind == Kind::conditional) return {};
    LineEnds all = line_ends_of(regex.parts[0]);
    for (std::size_t i = 1; i < regex.parts.size(); ++i) {
        const LineEnds next = line_ends_of(regex.parts[i]);
        all = regex.kind == Kind::choice
                  ? LineEnds{all.starts_with_lf && next.starts_with_lf,
                             all.ends_with_cr && next.ends_with_cr, all.has_crlf && next.has_crlf}
                  : LineEnds{
                        all.starts_with_lf, next.ends_with_cr,
                        all.has_crlf || next.has_crlf || (all.ends_with_cr && next.starts_with_lf)};
    }
    return all;
}

bool needs_crlf(const detail::TokenRule& rule, detail::PatternFlags flags) {
    if (rule.kind != detail::TokenRule::Kind::pattern)
        return rule.text.find("\r\n") != std::string::npos;
    detail::Diagnostics reported_before;
    const auto pattern = read_pattern(rule.place, flags, reported_before);
    return pattern && line_ends_of(pattern->root).has_crlf;
}

void warn_of_crlf(const detail::Lexicon& lexicon, detail::Diagnostics& found) {
    for (const detail::TokenRule& rule : lexicon.rules) {
        if (!needs_crlf(rule, lexicon.flags)) continue;
        found
            .warning(rule.place, "crlf", rule.name + " needs a CRLF, which is read as LF",
                     {rule.name})
            .notes.emplace_back(
                R"(write \r?\n, or keep CRLF with `--verbatim` or `plyx::verbatim`)");
    }
}

// A callback may switch to any state, so it counts as a way out.
bool has_exit(detail::LexerStateId id, const detail::Lexicon& lexicon) {
    const auto leaves = [&](detail::StateChange change) {
        return change.kind == detail::StateChange::Kind::pop || change.state != id;
    };
    // A rule that pushes another state does not leave this one, since the `pop` comes back to it.
    const auto is_exit = [&](detail::TokenRuleId rule_id) {
        const detail::TokenRule& rule = lexicon.rules[rule_id];
        const bool only_pushes =
            rule.changes.size() == 1 && rule.changes[0].kind == detail::StateChange::Kind::push;
        return rule.has_callback || (!only_pushes && std::ranges::any_of(rule.changes, leaves));
    };
    const detail::LexerState& state = lexicon.states[id];
    const bool may_last_to_the_end = state.end_rule && !state.end_rule->failure;
    return may_last_to_the_end || state.error_handler || std::ranges::any_of(state.rules, is_exit);
}

void warn_of_states_with_no_exit(const detail::Lexicon& lexicon, detail::Diagnostics& found) {
    std::set<detail::LexerStateId> seen{detail::initial_lexer_state};
    for (const detail::TokenRule& rule : lexicon.rules) {
        if (rule.changes.empty() || rule.changes.back().kind == detail::StateChange::Kind::pop)
            continue;
        const detail::LexerStateId id = rule.changes.back().state;
        if (!seen.insert(id).second || has_exit(id, lexicon)) continue;
        const detail::LexerState& state = lexicon.states[id];
        found
            .warning(state.place, "no-exit",
                     detail::compose(
                         "the lexer state '{}' has no way out: {} enters it, and no rule leaves it",
                         state.name, rule.name),
                     {state.name})
            .notes.emplace_back(detail::compose(
                "give one of its rules `-> pop` or `-> begin(INITIAL)`; if an action leaves it, or "
                "it is meant to last, write `%allow no-exit {}`",
                state.name));
    }
}

}  // namespace

std::vector<Diagnostic> all_warnings(const ParserBase& parser, const Spec& spec) {
    const detail::Lexicon& lexicon = detail::CompiledGrammar::of(parser)->lexicon();
    detail::Diagnostics found;
    detail::allow_warnings(detail::definition_of(spec).allowed, found);
    const std::size_t about_allow = found.all().size();
    warn_of_crlf(lexicon, found);
    warn_of_states_with_no_exit(lexicon, found);
    std::vector<Diagnostic> warnings = parser.warnings();
    warnings.insert(warnings.end(), found.all().begin() + static_cast<std::ptrdiff_t>(about_allow),
                    found.all().end());
    return warnings;
}

}  // namespace plyx::command
