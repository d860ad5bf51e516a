#include "foresight/syntax_error.hpp"

#include <algorithm>
#include <set>

#include "foresight/displayed_rules.hpp"
#include "input/token_source.hpp"
#include "scan/token_walk.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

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

// The end of the input is shown on its last line that has text, whether or not a break follows.
Span place_of_token(const Run& run, const Hit& found) {
    if (found.begin < run.text().size()) return found.span();
    const std::size_t end = run.end_of_last_line();
    return {end, end};
}

}  // namespace

void for_each_spelling(const Lexicon& lexicon,
                       const std::function<void(TerminalId, std::string_view)>& visit) {
    for (const TokenRule& rule : lexicon.rules) {
        const bool is_fixed = rule.kind != TokenRule::Kind::pattern || is_plain_word(rule.text);
        if (is_fixed && rule.terminal) visit(*rule.terminal, rule.text);
        for (const Keyword& keyword : rule.keywords) visit(keyword.terminal, keyword.text);
    }
}

std::vector<bool> spelt_terminals(const Lexicon& lexicon) {
    std::vector<bool> is_spelt(lexicon.terminal_count);
    for_each_spelling(lexicon, [&](TerminalId id, std::string_view) { is_spelt[id.index] = true; });
    return is_spelt;
}

// A terminal that is one keyword and nothing else is shown as that, unless it has a display name.
IdVector<TerminalId, std::string> shown_terminals(const Language& language) {
    IdVector<TerminalId, std::set<std::string_view>> texts(language.grammar.terminals.size());
    for (const TokenRule& rule : language.lexicon.rules) {
        if (rule.terminal) texts[*rule.terminal].emplace();
        for (const Keyword& keyword : rule.keywords) texts[keyword.terminal].emplace(keyword.text);
    }
    IdVector<TerminalId, std::string> shown;
    for (const TerminalId id : texts.ids()) {
        const Terminal& terminal = language.grammar.terminals[id];
        const bool is_keyword = texts[id].size() == 1 && !texts[id].begin()->empty();
        shown.add(is_keyword && terminal.display == terminal.name ? python_repr(*texts[id].begin())
                                                                  : terminal.display);
    }
    return shown;
}

const std::string& SyntaxErrors::shown(TerminalId terminal) {
    if (shown_.empty()) shown_ = shown_terminals(run_.vocabulary().language);
    return shown_[terminal];
}

std::string SyntaxErrors::describe_found(const Hit& found) {
    const Terminal& terminal = run_.grammar().terminals[terminal_of(found)];
    const std::string& name = shown(terminal_of(found));
    if (found.begin == found.end) return name;
    const std::string text = short_repr(run_.text(found.span()));
    // A display name such as "a number" would not follow "unexpected".
    return terminal.quoted || name != terminal.name ? text : name + ' ' + text;
}

std::string SyntaxErrors::one_of(std::span<const TerminalId> terminals, const LastToken* previous) {
    IdVector<TerminalId, const std::string*> rules;
    if (previous != nullptr && !run_.grammar().displayed.empty()) {
        StepBudget unlimited;
        GraphStack stacks(run_.grammar(), tables_, unlimited, previous->state_at);
        stacks.reset(previous->depth);
        rules = find_displayed_rules(run_.grammar(), tables_, stacks, terminals);
    }
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const TerminalId terminal : terminals) {
        const bool starts_rule = rules.has(terminal) && rules[terminal] != nullptr;
        const std::string& name = starts_rule ? *rules[terminal] : shown(terminal);
        if (seen.insert(name).second) names.push_back(name);
    }
    return join_words(names, "or");
}

bool SyntaxErrors::lacks_final_newline(std::span<const TerminalId> expected) const {
    if (run_.text().empty() || run_.text().ends_with('\n')) return false;
    const std::uint32_t outcome = TokenWalk(matcher_, {"\n"}).match(initial_lexer_state, 0).outcome;
    const std::optional<TerminalId> newline = matcher_.outcomes.terminal_of(outcome);
    return newline && std::ranges::find(expected, *newline) != expected.end();
}

// A misspelt keyword is usually taken for a name, and the error only shows at the next token.
std::optional<std::string_view> SyntaxErrors::keyword_meant_for(const LastToken& previous,
                                                                TerminalId found) const {
    if (!run_.holds(previous.span)) return std::nullopt;
    const std::string_view word = run_.text(previous.span);
    StepBudget unlimited;
    GraphStack stacks(run_.grammar(), tables_, unlimited, previous.state_at);
    std::vector<std::string_view> mending;
    for_each_spelling(run_.lexicon(), [&](TerminalId terminal, std::string_view text) {
        if (!near_miss(word, {&text, 1})) return;
        stacks.reset(previous.depth - 1);
        if (!stacks.reduce(terminal)) return;
        stacks.shift();
        if (stacks.reduce(found)) mending.push_back(text);
    });
    return near_miss(word, mending);
}

Diagnostic* SyntaxErrors::report(const Hit& found, std::span<const TerminalId> expected,
                                 const LastToken& previous) {
    std::string message = "unexpected " + describe_found(found);
    if (!expected.empty()) message += ", expected " + one_of(expected, &previous);

    // The indentation helper's last tokens stand at the end too.
    const bool at_end = found.begin == run_.text().size();
    Diagnostic* error = run_.report(place_of_token(run_, found), "syntax", std::move(message),
                                    at_end ? Run::Cause::early_end : Run::Cause::wrong_text);
    if (error == nullptr) return nullptr;
    error->found = run_.grammar().name(terminal_of(found));
    for (const TerminalId terminal : expected) {
        error->expected.push_back(run_.grammar().name(terminal));
    }
    if (at_end && lacks_final_newline(expected)) {
        error->notes.emplace_back("the final newline is missing");
    } else if (const auto meant =
                   near_miss(run_.text(found.span()), spellings(run_.lexicon(), expected))) {
        error->notes.push_back(compose("did you mean {}?", python_repr(*meant)));
    } else if (const auto meant_before = previous.depth == 0
                                             ? std::nullopt
                                             : keyword_meant_for(previous, terminal_of(found))) {
        error->notes.push_back(compose("did you mean {} instead of {}?", python_repr(*meant_before),
                                       python_repr(run_.text(previous.span))));
    }
    return error;
}

void SyntaxErrors::note_expected(Diagnostic& error, std::span<const TerminalId> expected) {
    if (!expected.empty()) error.notes.push_back("expected " + one_of(expected) + " at the end");
}

void report_too_ambiguous(Run& run, Span place) {
    const std::string message =
        compose("the input is too ambiguous up to here: it is past the limit max_glr_steps of {}",
                run.options().max_glr_steps);
    if (Diagnostic* error = run.report(place, "limit", message)) {
        error->notes.emplace_back("a precedence settles a conflict at no cost");
    }
}

}  // namespace plyx::detail
