#include "regex/lexer_builder.hpp"

#include <fmt/format.h>

#include "regex/contests.hpp"
#include "regex/hidden_alternatives.hpp"
#include "regex/minimizer.hpp"
#include "regex/rule_pattern_builder.hpp"
#include "regex/shadowing.hpp"

namespace plyx::detail {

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
        const TokenRule none{.name = "the lexer"};
        const TokenRule& rule =
            lexicon.rules.has(refusal.culprit) ? lexicon.rules[refusal.culprit] : none;
        diagnostics
            .error(rule.place, "limit",
                   fmt::format("{} makes the DFA too large: the limit `dfa_states` is {}",
                               rule.name, limits.dfa_states))
            .notes.emplace_back("match a looser pattern, and check the text in a callback");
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
