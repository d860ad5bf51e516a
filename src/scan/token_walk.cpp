#include "scan/token_walk.hpp"

#include <algorithm>
#include <set>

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

WalkPoint TokenWalk::walk(LexerStateId lexer_state, std::size_t begin) {
    const Dfa& dfa = matcher_.tables.automata[lexer_state];
    const bool has_suspects = dfa.suspect_lists.size() > 1;
    last_ = last_quoted_ = last_unquoted_ = {Accept::nothing, begin};
    suspects_.clear();
    dead_ends_.start_trail(begin);

    WalkPoint at{matcher_.start_at(lexer_state, subject_, begin), begin};
    for (;;) {
        const auto [character, size] = subject_.at(at.offset);
        const std::uint32_t next_class = matcher_.class_of(character);
        if (const std::uint32_t accept = dfa.accept(at.state, next_class);
            accept != Accept::nothing) {
            last_ = {accept, at.offset};
            dead_ends_.start_trail(at.offset);
            if (has_suspects && accept != Accept::ignored) {
                const Accept& meaning = matcher_.tables.accepts[accept];
                const bool is_quoted =
                    matcher_.lexicon.rules[meaning.rule].kind == TokenRule::Kind::quoted;
                if (is_quoted) last_quoted_ = last_;
                if (!is_quoted || meaning.tied_rule) last_unquoted_ = last_;
            }
        }
        if (const std::uint32_t list = dfa.states[at.state].suspects; list != 0) {
            suspects_.insert(suspects_.end(), dfa.suspect_lists[list].begin(),
                             dfa.suspect_lists[list].end());
            dead_ends_.start_trail(at.offset);
        }
        const std::uint32_t next = dfa.next(at.state, next_class);
        if (next == Dfa::dead || size == 0) break;
        at = {next, at.offset + size};
        if (at.offset % DeadEnds::block_size >= size) continue;
        if (const auto known = dead_ends_.visit(lexer_state, at)) {
            at = *known;
            break;
        }
    }
    dead_ends_.end_trail(begin, at);
    return at;
}

Hit TokenWalk::match(LexerStateId state, std::size_t begin) {
    if (begin == subject_.text.size()) return Hit{matcher_.outcomes.end_of_text(), begin, begin};
    walk(state, begin);
    if (!suspects_.empty()) return try_suspects(state, begin);
    return Hit{matcher_.outcomes.of_accept(last_.accept), begin, last_.end};
}

Hit TokenWalk::try_suspects(LexerStateId state, std::size_t begin) {
    const std::vector<TokenRuleId>& order = matcher_.lexicon.states[state].rules;
    const auto rank = [&](TokenRuleId rule) {
        return std::ranges::find(order, rule) - order.begin();
    };
    std::ranges::sort(suspects_, {}, rank);
    suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());

    const Outcomes& outcomes = matcher_.outcomes;
    const Accept& rival = matcher_.tables.accepts[last_unquoted_.accept];
    Hit best = Hit{outcomes.of_accept(last_unquoted_.accept), begin, last_unquoted_.end};
    auto best_rank =
        best.end == begin ? std::ssize(order) : rank(rival.tied_rule.value_or(rival.rule));
    const bool longest_wins = matcher_.lexicon.match == Match::longest;
    for (const TokenRuleId suspect : suspects_) {
        if (!longest_wins && rank(suspect) > best_rank) break;
        const std::optional<Groups> groups = matcher_.patterns.match(suspect, subject_, begin);
        if (!groups) return Hit{outcomes.giving_up(suspect), begin, begin};
        const std::size_t end = groups->empty() ? begin : groups->front()->end;
        if (end == begin ||
            (longest_wins && (end < best.end || (end == best.end && rank(suspect) > best_rank))))
            continue;
        const auto keyword =
            matcher_.patterns.find_keyword(suspect, subject_.text.substr(begin, end - begin));
        best = Hit{outcomes.of_rule(suspect, keyword), begin, end};
        best_rank = rank(suspect);
    }
    return last_quoted_.end < best.end
               ? best
               : Hit{outcomes.of_accept(last_quoted_.accept), begin, last_quoted_.end};
}

std::optional<TokenWalk::Unclosed> TokenWalk::unclosed(LexerStateId lexer_state,
                                                       std::size_t begin) {
    constexpr int least_choices = 80;
    const Dfa& dfa = matcher_.tables.automata[lexer_state];
    const auto [state, offset] = walk(lexer_state, begin);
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
