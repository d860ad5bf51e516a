#include "runtime/recovery/syntax_error.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "runtime/input/token_source.hpp"
#include "runtime/scanner/general_scanner.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// A message that would list more alternatives than this names only the first few, and counts the
// rest. `Diagnostic::expected` always has them all.
constexpr std::size_t max_names_listed = 12;
constexpr std::size_t names_in_short_list = 8;

std::string one_of(std::vector<std::string> names) {
    if (names.size() > max_names_listed) {
        names[names_in_short_list] =
            compose("one of {} others", names.size() - names_in_short_list);
        names.resize(names_in_short_list + 1);
    }
    return join_words(names, "or");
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

// The end of the input is shown on its last line that has text, whether or not a break follows.
Span place_of_token(const ParseContext& context, const TokenMatch& found) {
    if (found.begin < context.text().size()) return found.span();
    const std::size_t end = context.end_of_last_line();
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
    if (shown_.empty()) shown_ = shown_terminals(context_.vocabulary().language);
    return shown_[terminal];
}

std::string SyntaxErrors::describe_found(const TokenMatch& found, bool names_terminal) {
    const Terminal& terminal = context_.grammar().terminals[terminal_of(found)];
    const std::string& name = shown(terminal_of(found));
    if (found.begin == found.end) return name;
    const std::string text = short_repr(context_.text(found.span()));
    if (names_terminal) return terminal.name + ' ' + text;
    // Leave out a display name, since "unexpected a number" would read badly.
    return terminal.quoted || name != terminal.name ? text : name + ' ' + text;
}

// Lets a message say "an expression" for all the terminals that can start one. Returns, by
// terminal, the `%display` text of the rule that stands for it, or null.
IdVector<TerminalId, const std::string*> SyntaxErrors::displayed_rules(
    std::span<const TerminalId> expected, Stack stack, bool has_break) {
    const Grammar& grammar = context_.grammar();
    IdVector<TerminalId, bool> is_expected(grammar.terminals.size());
    for (const TerminalId terminal : expected) is_expected[terminal] = true;

    // It is not enough that a rule's first terminals are expected: a name can come where no type
    // can. Some state must expect the rule itself, unless it is inline and so in no state.
    const auto can_come = [&](const DisplayedRule& rule) {
        const auto is_listed = [&](TerminalId id) -> bool { return is_expected[id]; };
        const auto starts_rule = [&](TerminalId id) {
            return is_expected[id] &&
                   driver_.simulator().passes_through(stack, {id, has_break}, [&](StateId state) {
                       return driver_.program().tables.has_goto(state, rule.symbol);
                   });
        };
        const bool is_inline = grammar.nonterminals[rule.symbol].role == Nonterminal::Role::inlined;
        // Flags, restrictions and failing rules can each take some of the first terminals away.
        if (!is_inline && (grammar.has_conditions || grammar.has_failing_rules))
            return std::ranges::any_of(rule.first, starts_rule);
        return !rule.first.empty() && std::ranges::all_of(rule.first, is_listed) &&
               (is_inline || starts_rule(rule.first.front()));
    };
    std::vector<const DisplayedRule*> coming;
    for (const DisplayedRule& rule : grammar.displayed) {
        if (can_come(rule)) coming.push_back(&rule);
    }
    std::ranges::stable_sort(coming, std::greater(),
                             [](const DisplayedRule* rule) { return rule->first.size(); });

    IdVector<TerminalId, const std::string*> texts(grammar.terminals.size());
    for (const DisplayedRule* rule : coming) {
        for (const TerminalId terminal : rule->first) {
            if (texts[terminal] == nullptr) texts[terminal] = &rule->text;
        }
    }
    return texts;
}

std::vector<std::string> SyntaxErrors::names_of(std::span<const TerminalId> terminals,
                                                std::optional<Stack> stack, bool has_break) {
    IdVector<TerminalId, const std::string*> rules;
    if (stack && !context_.grammar().displayed.empty())
        rules = displayed_rules(terminals, *stack, has_break);
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const TerminalId terminal : terminals) {
        const bool starts_rule = rules.has(terminal) && rules[terminal] != nullptr;
        const std::string& name = starts_rule ? *rules[terminal] : shown(terminal);
        if (seen.insert(name).second) names.push_back(name);
    }
    return names;
}

// Whether a line break is all that the input lacks.
bool SyntaxErrors::lacks_final_newline(Stack stack) {
    if (context_.text().empty() || context_.text().ends_with('\n')) return false;
    const std::uint32_t outcome =
        GeneralScanner(matcher_, {"\n"}).match(initial_lexer_state, 0).outcome;
    const std::optional<TerminalId> newline = matcher_.outcomes.terminal_of(outcome);
    const auto after = newline ? driver_.simulator().shift(stack, *newline) : std::nullopt;
    return after && driver_.simulator().accepts(*after);
}

// A misspelt keyword is usually taken for a name, and the error only shows at the next token.
std::optional<std::string_view> SyntaxErrors::keyword_meant_for(Span previous, Stack stack,
                                                                TerminalId found) {
    Simulator& simulator = driver_.simulator();
    const std::optional<Stack> before = simulator.without_top(stack);
    if (!before || !context_.holds(previous)) return std::nullopt;
    const std::string_view word = context_.text(previous);
    std::vector<std::string_view> fitting;
    for_each_spelling(context_.lexicon(), [&](TerminalId terminal, std::string_view text) {
        const auto after =
            near_miss(word, {&text, 1}) ? simulator.shift(*before, terminal) : std::nullopt;
        if (after && simulator.can_shift(*after, found)) fitting.push_back(text);
    });
    return near_miss(word, fitting);
}

Diagnostic* SyntaxErrors::report(const TokenMatch& found, Strategy& parser) {
    const Grammar& grammar = context_.grammar();
    const Span previous = parser.last_token();
    const std::optional<TokenMatch>& whole = context_.split_token;
    if (whole && whole->begin == previous.begin && found.begin < whole->end &&
        context_.holds(whole->span())) {
        Simulator& simulator = driver_.simulator();
        const std::optional<Stack> before = simulator.without_top(parser.stacks());
        const auto could_come = [&](TerminalId id) {
            return simulator.shift(*before, id).has_value();
        };
        if (before && !could_come(terminal_of(*whole)))
            return report(*whole, expected_terminals(grammar, could_come), *before, {}, false);
    }
    const std::vector<TerminalId> expected = expected_terminals(parser, driver_, found.begin);
    const bool has_break = context_.has_line_break(previous.end, found.begin);
    const bool fits_on_same_line = has_break && parser.can_take(terminal_of(found), previous.end);
    Diagnostic* error = report(found, expected, parser.stacks(), previous, has_break);
    if (error != nullptr && fits_on_same_line)
        error->notes = {"no line break is allowed before it"};
    return error;
}

Diagnostic* SyntaxErrors::report(const TokenMatch& found, std::span<const TerminalId> expected,
                                 Stack stack, Span previous, bool has_break) {
    const Grammar& grammar = context_.grammar();
    const std::vector<std::string> names = names_of(expected, stack, has_break);
    const std::vector<std::string_view> keywords = spellings(context_.lexicon(), expected);
    const std::string_view text = context_.text(found.span());

    // The text can be just what is expected, and yet have been read as another terminal.
    const bool is_misread = !text.empty() && (std::ranges::count(keywords, text) != 0 ||
                                              std::ranges::count(names, short_repr(text)) != 0);
    std::string message = "unexpected " + describe_found(found, is_misread);
    if (!expected.empty()) message += ", expected " + one_of(names);

    // The last NEWLINE and DEDENTs of `%indent` stand at the end too.
    const bool at_end = found.begin == context_.text().size();
    Diagnostic* error =
        context_.report(place_of_token(context_, found), "syntax", std::move(message),
                        at_end ? ParseContext::Cause::early_end : ParseContext::Cause::wrong_text);
    if (error == nullptr) return nullptr;
    error->found = grammar.name(terminal_of(found));
    for (const TerminalId terminal : expected) error->expected.push_back(grammar.name(terminal));

    if (is_misread) {
        error->notes.push_back(
            compose("here the lexer reads {} as {}, and not as the terminal that is expected",
                    short_repr(text), error->found));
    } else if (at_end && lacks_final_newline(stack)) {
        error->notes.emplace_back("the final newline is missing");
    } else if (const auto meant = near_miss(text, keywords)) {
        error->notes.push_back(compose("did you mean {}?", python_repr(*meant)));
    } else if (const auto meant_before = keyword_meant_for(previous, stack, terminal_of(found))) {
        error->notes.push_back(compose("did you mean {} instead of {}?", python_repr(*meant_before),
                                       python_repr(context_.text(previous))));
    }
    return error;
}

void SyntaxErrors::note_expected(Diagnostic& error, std::span<const TerminalId> expected) {
    if (expected.empty()) return;
    error.notes.push_back("expected " + one_of(names_of(expected, std::nullopt, false)) +
                          " at the end");
}

}  // namespace plyx::detail
