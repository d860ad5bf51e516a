// Tries the rules on Boost.Regex that a walk has found to be possible.
#include <algorithm>

#include "scan/token_walk.hpp"

namespace plyx::detail {

TokenWalk::Match TokenWalk::try_suspects(LexerStateId state, std::size_t begin) {
    const std::vector<TokenRuleId>& order = matcher_.lexicon.states[state].rules;
    const auto rank = [&](TokenRuleId rule) {
        return std::ranges::find(order, rule) - order.begin();
    };
    std::ranges::sort(suspects_, {}, rank);
    suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());

    const Outcomes& outcomes = matcher_.outcomes;
    const Accept& rival = matcher_.tables.accepts[last_unquoted_.accept];
    Match best = token_of(last_unquoted_, begin);
    auto best_rank =
        best.reach == begin ? std::ssize(order) : rank(rival.tied_rule.value_or(rival.rule));
    const bool longest_wins = matcher_.lexicon.match == plyx::Match::longest;
    for (const TokenRuleId suspect : suspects_) {
        if (!longest_wins && rank(suspect) > best_rank) break;
        const std::optional<Groups> groups = matcher_.patterns.match(suspect, subject_, begin);
        if (!groups) return {{outcomes.giving_up(suspect), begin, begin}, begin};
        const std::size_t end = groups->empty() ? begin : groups->front()->end;
        if (end == begin || (longest_wins && (end < best.reach ||
                                              (end == best.reach && rank(suspect) > best_rank))))
            continue;
        const auto keyword =
            matcher_.patterns.find_keyword(suspect, subject_.text.substr(begin, end - begin));
        best = {{outcomes.of_rule(suspect, keyword), begin, end}, end};
        best_rank = rank(suspect);
    }
    return last_quoted_.end < best.reach ? best : token_of(last_quoted_, begin);
}

}  // namespace plyx::detail
