// Finds the string or comment that was meant where no rule matches.
#include <set>

#include "scan/token_walk.hpp"

namespace plyx::detail {
namespace {

// The nearest rule that can still match.
std::optional<TokenRuleId> rule_ahead(const LexerTables& tables, const Dfa& dfa,
                                      std::uint32_t from) {
    std::vector<std::uint32_t> states{from};
    std::set<std::uint32_t> seen{Dfa::dead, from};
    for (std::size_t i = 0; i < states.size(); ++i) {
        const std::uint32_t state = states[i];
        if (const auto& suspects = dfa.suspect_lists[dfa.states[state].suspects]; !suspects.empty())
            return suspects[0];
        for (std::uint32_t next = 0; next < dfa.width; ++next) {
            if (dfa.accept(state, next) > Accept::ignored)
                return tables.accepts[dfa.accept(state, next)].rule;
            if (seen.insert(dfa.next(state, next)).second) states.push_back(dfa.next(state, next));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<TokenWalk::Unclosed> TokenWalk::unclosed(LexerStateId lexer_state,
                                                       std::size_t begin) {
    constexpr int least_choices = 80;
    const Dfa& dfa = matcher_.tables.automata[lexer_state];
    const auto [state, offset] = walk(dfa, begin);
    if (offset == begin) return std::nullopt;
    // Only in the body of such a token can almost any character come next.
    int choices = 0;
    for (char32_t next = ' '; next <= '~'; ++next)
        choices += dfa.next(state, matcher_.class_of(next)) != Dfa::dead ? 1 : 0;
    const auto rule =
        choices >= least_choices ? rule_ahead(matcher_.tables, dfa, state) : std::nullopt;
    return rule ? std::optional(Unclosed{*rule, offset}) : std::nullopt;
}

}  // namespace plyx::detail
