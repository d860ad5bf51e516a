#include "lex/rival_choice.hpp"

#include <algorithm>

namespace plyx::detail {

Hit RivalChoice::choose(LexerStateId state, const Hit& winner) {
    const auto terminal = matcher_.outcomes.terminal_of(winner.outcome);
    const TokenContest* contest = terminal ? matcher_.tables.contest_of(state, *terminal) : nullptr;
    if (contest == nullptr || reader_.is_lost()) return winner;
    if (!contest->can_be_outrun && competes(winner.outcome)) return winner;

    const Hit chosen = best_of(*contest, state, winner.begin).value_or(winner);
    if (chosen.outcome == Hit::undecided) return chosen;
    // The next tokens lie inside the winner's text. A walk leaves the marks that spare them reading
    // all of it again.
    if (winner.end > chosen.end + DeadEnds::block_size) walk_.match(state, winner.begin);
    return chosen;
}

bool RivalChoice::competes(std::uint32_t outcome) {
    const Lexicon& lexicon = matcher_.lexicon;
    const Outcomes& outcomes = matcher_.outcomes;
    const auto terminal = outcomes.terminal_of(outcome);
    if (!terminal) return true;
    const bool is_everywhere =
        outcomes.is_terminal(outcome)
            ? std::ranges::binary_search(lexicon.reserved, *terminal)
            : lexicon.competes_everywhere(lexicon.rules[outcomes.special(outcome).rule], terminal);
    return is_everywhere || reader_.can_take(*terminal);
}

std::optional<Hit> RivalChoice::best_of(const TokenContest& contest, LexerStateId state,
                                        std::size_t begin) {
    const Outcomes& outcomes = matcher_.outcomes;
    const bool longest_wins = matcher_.lexicon.match == Match::longest;
    std::optional<TokenWalk::Match> of_rules;
    std::optional<TokenWalk::Match> of_quoted;
    for (const TokenRuleId rule : contest.rules) {
        const bool is_quoted = matcher_.lexicon.rules[rule].kind == TokenRule::Kind::quoted;
        std::optional<TokenWalk::Match>& best = is_quoted ? of_quoted : of_rules;
        if (best && !is_quoted && !longest_wins) continue;

        TokenWalk::Match match = walk_.match_alone(rule, state, begin);
        const std::uint32_t outcome = match.hit.outcome;
        if (outcome == outcomes.giving_up(rule) || outcome == Hit::undecided) return match.hit;
        if (match.reach <= (best ? best->reach : begin)) continue;
        // A keyword that cannot come is an ordinary match of its rule.
        const std::uint32_t plain = outcomes.of_rule(rule, std::nullopt);
        if (match.hit.outcome != plain && !competes(match.hit.outcome)) match.hit.outcome = plain;
        if (match.hit.outcome != plain || competes(plain)) best = match;
    }
    if (of_quoted && (!of_rules || of_quoted->reach >= of_rules->reach)) return of_quoted->hit;
    return of_rules ? std::optional(of_rules->hit) : std::nullopt;
}

}  // namespace plyx::detail
