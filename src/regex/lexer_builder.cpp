#include "regex/lexer_builder.hpp"

#include <fmt/format.h>

#include "regex/contests.hpp"
#include "regex/hidden_alternatives.hpp"
#include "regex/minimizer.hpp"
#include "regex/rule_pattern_builder.hpp"
#include "regex/shadowing.hpp"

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

LexerTables build_lexer_tables(const Lexicon& lexicon, const BuildOptions& options,
                               Diagnostics& diagnostics) {
    const BuildLimits& limits = options.limits;
    const std::size_t errors_before = diagnostics.error_count();
    Contenders contenders(lexicon, limits, diagnostics);
    const Classes classes(contenders.nfa);
    Determinizer determinizer(contenders, classes, lexicon.match,
                              {limits.dfa_states, &options.cancel});
    LexerTables tables{.alphabet = classes.alphabet, .backtracking = contenders.backtracking};
    try {
        for (const auto& order : contenders.of_state)
            tables.automata.add(minimized(determinizer.run(order)));
        if (lexicon.contextual && diagnostics.error_count() == errors_before)
            add_contests(lexicon, contenders, determinizer, tables);
    } catch (const DfaTooLarge& refusal) {
        report_too_large(refusal, lexicon, classes.alphabet, limits, diagnostics);
        return tables;
    }
    tables.accepts = determinizer.accepts();
    tables.patterns = build_rule_patterns(lexicon, contenders, classes);
    tables.shadowings = find_shadowings(lexicon, contenders, classes, determinizer, tables);
    for (Shadowing& hidden : find_hidden_alternatives(lexicon, contenders, classes, options.cancel))
        tables.shadowings.push_back(std::move(hidden));
    return tables;
}

}  // namespace plyx::detail
