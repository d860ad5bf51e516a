#include "compiler/regex/lexer_builder.hpp"

#include <fmt/format.h>

#include "compiler/regex/hidden_alternatives.hpp"
#include "compiler/regex/minimizer.hpp"
#include "compiler/regex/rule_pattern_builder.hpp"
#include "compiler/regex/shadowing.hpp"
#include "compiler/regex/token_conflicts.hpp"

namespace plyx::detail {
namespace {

void report_too_large(const DfaTooLarge& refusal, const Lexicon& lexicon, const Alphabet& alphabet,
                      const BuildLimits& limits, Diagnostics& diagnostics) {
    const std::string limit = refusal.has_too_many_states
                                  ? fmt::format("the limit `dfa_states` is {}", limits.dfa_states)
                                  : fmt::format("the limit `dfa_states` is {}, at {} steps each",
                                                limits.dfa_states, Determinizer::steps_per_state);
    if (refusal.culprit) {
        const TokenRule& rule = lexicon.rules[*refusal.culprit];
        diagnostics
            .error(rule.place, "limit",
                   fmt::format("{} makes the DFA too large: {}", rule.name, limit))
            .notes.emplace_back("match a looser pattern, and check the text in a callback");
        return;
    }
    diagnostics
        .error(lexicon.states.front().place, "limit",
               fmt::format("the tokens tell {} kinds of character apart, and each state of the DFA "
                           "takes a step for each kind: {}",
                           alphabet.size, limit))
        .notes.emplace_back(
            "match the words with one rule and look them up in its callback, or raise the limit");
}

}  // namespace

LexerTables build_lexer_tables(const Language& language, NextTerminals& next_terminals,
                               const BuildOptions& options, Diagnostics& diagnostics) {
    const Lexicon& lexicon = language.lexicon;
    const BuildLimits& limits = options.limits;
    const std::size_t errors_before = diagnostics.error_count();
    LexerNfa lexer(lexicon, limits, diagnostics);
    const Classes classes(lexer.nfa);
    Determinizer determinizer(lexer, classes, lexicon.match, {limits.dfa_states, &options.cancel});
    LexerTables tables{.alphabet = classes.alphabet,
                       .traits = find_rule_traits(lexer),
                       .boost_rules = lexer.boost_rules};
    const auto add_automata = [&] {
        for (const std::vector<std::uint32_t>& order : lexer.of_state) {
            const std::optional<Dfa> dfa = determinizer.run(order);
            if (!dfa) return false;
            tables.automata.add(minimized(*dfa));
        }
        if (!lexicon.contextual || diagnostics.error_count() > errors_before) return true;
        return add_token_conflicts(lexicon, lexer, determinizer, tables);
    };
    if (!add_automata()) {
        report_too_large(determinizer.explain_failure(), lexicon, classes.alphabet, limits,
                         diagnostics);
    }
    if (diagnostics.error_count() > 0) return tables;

    tables.accepts = determinizer.accepts();
    tables.patterns = build_rule_patterns(lexicon, lexer, classes);
    tables.shadowings =
        find_shadowings(language, lexer, classes, determinizer, tables, next_terminals);
    for (Shadowing& hidden : find_hidden_alternatives(lexicon, lexer, classes, options.cancel))
        tables.shadowings.push_back(std::move(hidden));
    return tables;
}

}  // namespace plyx::detail
