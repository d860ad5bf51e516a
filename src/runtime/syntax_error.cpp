#include "runtime/syntax_error.hpp"

#include <algorithm>

#include "runtime/match_cursor.hpp"
#include "runtime/token_stream.hpp"
#include "runtime/trial_stack.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// Calls `visit(terminal, text)` for each fixed text that makes a terminal.
template <class Visit>
void for_each_spelling(const Lexicon& lexicon, Visit visit) {
    for (const TokenRule& rule : lexicon.rules) {
        const bool is_fixed = rule.kind != TokenRule::Kind::pattern || is_plain_word(rule.text);
        if (is_fixed && rule.terminal) visit(*rule.terminal, rule.text);
        for (const Keyword& keyword : rule.keywords) visit(keyword.terminal, keyword.text);
    }
}

// The fixed texts that make one of `terminals`.
std::vector<std::string_view> spellings(const Lexicon& lexicon,
                                        std::span<const TerminalId> terminals) {
    std::vector<bool> is_wanted(lexicon.terminal_count);
    for (const TerminalId terminal : terminals) is_wanted[terminal.index] = true;
    std::vector<std::string_view> texts;
    for_each_spelling(lexicon, [&](TerminalId terminal, std::string_view text) {
        if (is_wanted[terminal.index]) texts.push_back(text);
    });
    return texts;
}

std::string_view text_at(const Run& run, Span span) {
    return run.text().substr(span.begin, span.size());
}

std::string describe_found(const Run& run, const Hit& found) {
    const Terminal& terminal = run.machine().grammar().terminals[TerminalId(found.outcome)];
    if (found.begin == found.end) return terminal.display;
    const std::string text = short_repr(text_at(run, span_of(found)));
    // A display name such as "a number" would not follow "unexpected".
    return terminal.quoted || terminal.display != terminal.name ? text : terminal.name + ' ' + text;
}

std::string one_of(const Grammar& grammar, std::span<const TerminalId> terminals) {
    std::vector<std::string> shown;
    for (const TerminalId terminal : terminals)
        shown.push_back(grammar.terminals[terminal].display);
    return join_words(shown, "or");
}

// The end of the input is shown on its last line that has text, whether or not a break follows.
Span place_of(const Run& run, const Hit& found) {
    if (found.begin < run.text().size()) return span_of(found);
    const std::size_t end = run.text().find_last_not_of("\r\n") + 1;
    return {end, end};
}

bool lacks_final_newline(const Run& run, std::span<const TerminalId> expected) {
    if (run.text().empty() || run.text().ends_with('\n')) return false;
    const Lexicon& lexicon = run.machine().lexicon();
    MatchCursor cursor(run.machine().matcher, "\n");
    const std::uint32_t outcome = cursor.scan(initial_lexer_state, 0).front().outcome;
    const std::optional<TerminalId> newline =
        outcome < lexicon.terminal_count ? TerminalId(outcome)
                                         : run.machine().matcher.outcomes.special(outcome).terminal;
    return newline && std::ranges::find(expected, *newline) != expected.end();
}

// A misspelt keyword is usually taken for a name, and the error only shows at the next token.
std::optional<std::string_view> keyword_meant_before(const Run& run,
                                                     std::span<const StateId> states, Span previous,
                                                     TerminalId found) {
    const Machine& machine = run.machine();
    TrialStack before(machine.grammar(), machine.tables.parser, states.first(states.size() - 1));
    std::vector<TerminalId> mending = before.expected();
    std::erase_if(mending, [&](TerminalId terminal) {
        return terminal == end_terminal || !before.can_take(terminal, found);
    });
    return near_miss(text_at(run, previous), spellings(machine.lexicon(), mending));
}

}  // namespace

std::vector<bool> spelt_terminals(const Lexicon& lexicon) {
    std::vector<bool> is_spelt(lexicon.terminal_count);
    for_each_spelling(lexicon, [&](TerminalId id, std::string_view) { is_spelt[id.index] = true; });
    return is_spelt;
}

void note_expected(const Run& run, Diagnostic& error, std::span<const TerminalId> expected) {
    if (expected.empty()) return;
    error.notes.push_back("expected " + one_of(run.machine().grammar(), expected) + " at the end");
}

Diagnostic* report_unexpected(Run& run, std::span<const TerminalId> expected, const Hit& found) {
    const Grammar& grammar = run.machine().grammar();
    std::string message = "unexpected " + describe_found(run, found);
    if (!expected.empty()) message += ", expected " + one_of(grammar, expected);

    // The indentation helper's last tokens stand at the end too.
    const bool at_end = found.begin == run.text().size();
    Diagnostic* error = run.report(place_of(run, found), "syntax", std::move(message),
                                   at_end ? Run::Cause::early_end : Run::Cause::wrong_text);
    if (error == nullptr) return nullptr;
    error->found = grammar.name(TerminalId(found.outcome));
    for (const TerminalId terminal : expected) error->expected.push_back(grammar.name(terminal));
    if (at_end && lacks_final_newline(run, expected)) {
        error->notes.emplace_back("the final newline is missing");
    } else if (const auto meant = near_miss(text_at(run, span_of(found)),
                                            spellings(run.machine().lexicon(), expected))) {
        error->notes.push_back(compose("did you mean {}?", python_repr(*meant)));
    }
    return error;
}

Diagnostic* report_syntax_error(Run& run, std::span<const TerminalId> expected,
                                std::span<const StateId> states, Span previous, const Hit& found) {
    Diagnostic* error = report_unexpected(run, expected, found);
    if (error == nullptr || !error->notes.empty() || states.size() < 2) return error;
    if (const auto meant = keyword_meant_before(run, states, previous, TerminalId(found.outcome))) {
        error->notes.push_back(compose("did you mean {} instead of {}?", python_repr(*meant),
                                       python_repr(text_at(run, previous))));
    }
    return error;
}

}  // namespace plyx::detail
