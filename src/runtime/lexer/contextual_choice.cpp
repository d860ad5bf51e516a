#include "runtime/lexer/contextual_choice.hpp"

#include <algorithm>
#include <vector>

namespace plyx::detail {

TokenMatch ContextualChoice::choose(LexerStateId state, TokenMatch winner) {
    if (parser_.is_recovering()) return winner;
    offset_ = winner.begin;
    if (std::ranges::any_of(scanner_.deferred_rules(state, winner),
                            [&](TokenRuleId rule) { return may_compete(rule); })) {
        winner = scanner_.match(state, winner.begin);
    }
    const TokenConflict* conflict = conflict_of(state, winner);
    if (conflict == nullptr) return winner;
    if (!conflict->hides_longer_match && competes(winner.outcome)) return winner;

    const TokenMatch chosen = best_of(*conflict, state, winner.begin).value_or(winner);
    if (chosen.outcome == TokenMatch::undecided) return chosen;
    // The next tokens start inside the winner's text. The general scanner records that text in its
    // failure memo, so that they do not each read all of it again.
    if (winner.end > chosen.end + FailureMemo::block_size) scanner_.match(state, winner.begin);
    return chosen;
}

bool ContextualChoice::has_alternatives(LexerStateId state, const TokenMatch& winner) const {
    return conflict_of(state, winner) != nullptr || !scanner_.deferred_rules(state, winner).empty();
}

// Two kinds of winner do not count as split: a quoted terminal such as `>>`, which is meant to be
// split, and the match of a rule such as `\S+`, which often covers several tokens.
bool ContextualChoice::splits(LexerStateId state, const TokenMatch& winner,
                              const TokenMatch& chosen) const {
    const Outcomes& outcomes = matcher_.outcomes;
    if (chosen.end >= winner.end || !outcomes.terminal_of(chosen.outcome)) return false;
    const TokenConflict* conflict = conflict_of(state, winner);
    return conflict != nullptr && std::ranges::none_of(conflict->rules, [&](TokenRuleId id) {
               const TokenRule& rule = matcher_.lexicon.rules[id];
               const RuleTraits& traits = matcher_.tables.traits[id];
               return rule.can_make(conflict->terminal) &&
                      (rule.kind != TokenRule::Kind::pattern || traits.is_catch_all ||
                       traits.is_open_ended);
           });
}

const TokenConflict* ContextualChoice::conflict_of(LexerStateId state,
                                                   const TokenMatch& winner) const {
    const std::optional<TerminalId> terminal = matcher_.outcomes.terminal_of(winner.outcome);
    return terminal ? matcher_.tables.conflict_of(state, *terminal) : nullptr;
}

// Whether a match with this outcome may be chosen here: the parser can take its terminal, or it
// competes in every context, as a reserved word or a dropped match does.
bool ContextualChoice::competes(std::uint32_t outcome) {
    const Lexicon& lexicon = matcher_.lexicon;
    const Outcomes& outcomes = matcher_.outcomes;
    const auto terminal = outcomes.terminal_of(outcome);
    if (!terminal) return true;
    const bool is_everywhere =
        outcomes.is_terminal(outcome)
            ? std::ranges::binary_search(lexicon.reserved, *terminal)
            : lexicon.competes_everywhere(lexicon.rules[outcomes.special(outcome).rule], terminal);
    return is_everywhere || parser_.can_take(*terminal, offset_);
}

// Whether the rule's own terminal or one of its keywords may be chosen here.
bool ContextualChoice::may_compete(TokenRuleId rule) {
    if (competes(matcher_.outcomes.of_rule(rule, std::nullopt))) return true;
    for (std::uint32_t i = 0; i < matcher_.lexicon.rules[rule].keywords.size(); ++i) {
        if (competes(matcher_.outcomes.of_rule(rule, i))) return true;
    }
    return false;
}

// Runs each rule of the conflict that may be chosen here, and picks the winner as `%match` says.
std::optional<TokenMatch> ContextualChoice::best_of(const TokenConflict& conflict,
                                                    LexerStateId state, std::size_t begin) {
    const Outcomes& outcomes = matcher_.outcomes;
    const bool longest_wins = matcher_.lexicon.match == plyx::Match::longest;
    std::optional<Match> of_patterns;
    std::optional<Match> of_quoted;
    for (const TokenRuleId rule : conflict.rules) {
        const RuleTraits& traits = matcher_.tables.traits[rule];
        const bool is_quoted = matcher_.lexicon.rules[rule].kind == TokenRule::Kind::quoted;
        std::optional<Match>& best = is_quoted ? of_quoted : of_patterns;
        if (best && !is_quoted && !longest_wins) continue;
        // Running a rule is usually cheaper than asking the parser. Ask first only if the rule can
        // read far ahead.
        if (traits.is_open_ended && !may_compete(rule)) continue;

        Match match = scanner_.match_alone(rule, state, begin);
        TokenMatch& token = match.token;
        if (token.outcome == outcomes.giving_up(rule) || token.outcome == TokenMatch::undecided)
            return token;
        if (match.compared_end <= (best ? best->compared_end : begin)) continue;
        // If the parser cannot take the keyword, fall back to the rule's own terminal.
        const std::uint32_t plain = outcomes.of_rule(rule, std::nullopt);
        if (token.outcome != plain && !competes(token.outcome)) token.outcome = plain;
        if (token.outcome == plain && !competes(plain)) continue;

        const std::optional<bool> cuts =
            traits.is_word ? cuts_word(conflict, state, token.span()) : false;
        if (!cuts) return TokenMatch{TokenMatch::undecided, begin, begin};
        if (!*cuts) best = match;
    }
    if (of_quoted && (!of_patterns || of_quoted->compared_end >= of_patterns->compared_end))
        return of_quoted->token;
    return of_patterns ? std::optional(of_patterns->token) : std::nullopt;
}

// Whether a quoted keyword is only the start of a word, as 'in' is of `in$b` if names can hold `$`.
// The DFA has dealt with letters, digits and `_`. What else a word can hold is up to the rules for
// names: those that match the keyword's text too. Gives nothing if that depends on text that a
// stream has not brought.
std::optional<bool> ContextualChoice::cuts_word(const TokenConflict& conflict, LexerStateId state,
                                                Span keyword) {
    const auto& traits = matcher_.tables.traits;
    std::vector<TokenRuleId> name_rules;
    for (const TokenRuleId rule : conflict.rules) {
        if (matcher_.lexicon.rules[rule].kind == TokenRule::Kind::pattern &&
            !traits[rule].is_open_ended && scanner_.matches_whole(rule, keyword))
            name_rules.push_back(rule);
    }
    // A rule such as `\S+` defines the words only in a language that has no narrower one.
    const auto is_catch_all = [&](TokenRuleId rule) { return traits[rule].is_catch_all; };
    const bool has_narrow_rule = !std::ranges::all_of(name_rules, is_catch_all);
    if (has_narrow_rule) std::erase_if(name_rules, is_catch_all);

    std::size_t longer = 0;
    for (const TokenRuleId rule : name_rules) {
        const TokenMatch name = scanner_.match_alone(rule, state, keyword.begin).token;
        if (name.outcome == TokenMatch::undecided) return std::nullopt;
        if (name.end > keyword.end) ++longer;
    }
    if (longer == 0) return false;
    // A rule for URLs does not make one word of `default:`, if the rule for plain names stops at
    // the colon.
    return (has_narrow_rule && longer == name_rules.size()) ||
           !starts_punctuation(state, keyword.end);
}

bool ContextualChoice::starts_punctuation(LexerStateId state, std::size_t offset) const {
    const char next = scanner_.subject().text[offset];
    return std::ranges::any_of(matcher_.lexicon.states[state].rules, [&](TokenRuleId id) {
        const TokenRule& rule = matcher_.lexicon.rules[id];
        if (rule.kind != TokenRule::Kind::pattern) return rule.text.starts_with(next);
        return next != '\0' && matcher_.tables.traits[id].only_character == next;
    });
}

}  // namespace plyx::detail
