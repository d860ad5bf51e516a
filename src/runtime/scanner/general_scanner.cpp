#include "runtime/scanner/general_scanner.hpp"

#include <algorithm>
#include <set>

namespace plyx::detail {
namespace {

// The rule that can match after the fewest further characters.
std::optional<TokenRuleId> nearest_rule(const LexerTables& tables, const Dfa& dfa,
                                        std::uint32_t from) {
    std::vector<std::uint32_t> states{from};
    std::set<std::uint32_t> seen{Dfa::dead, from};
    for (std::size_t i = 0; i < states.size(); ++i) {
        const std::uint32_t state = states[i];
        if (const std::uint32_t list = dfa.states[state].prefiltered; list != 0)
            return dfa.prefiltered_lists[list].front();
        for (std::uint32_t next = 0; next < dfa.width; ++next) {
            if (dfa.accept(state, next) > Accept::ignored)
                return tables.accepts[dfa.accept(state, next)].rule;
            if (seen.insert(dfa.next(state, next)).second) states.push_back(dfa.next(state, next));
        }
    }
    return std::nullopt;
}

}  // namespace

TokenMatch GeneralScanner::match(LexerStateId state, std::size_t begin) {
    return match_in(state, begin, /*stops_at_choice_point=*/false);
}

TokenMatch GeneralScanner::match_until_choice_point(LexerStateId state, std::size_t begin) {
    return match_in(state, begin, /*stops_at_choice_point=*/true);
}

GeneralScanner::Match GeneralScanner::match_alone(TokenRuleId rule, LexerStateId state,
                                                  std::size_t begin) {
    return match_on(*matcher_.tables.rule_automata[rule], state, begin,
                    /*stops_at_choice_point=*/false);
}

TokenMatch GeneralScanner::match_in(LexerStateId state, std::size_t begin,
                                    bool stops_at_choice_point) {
    if (begin == subject_.text.size()) {
        paused_in_ = nullptr;
        result_.stop.offset = begin;
        const bool is_open = subject_.met_end != nullptr;
        return {is_open ? TokenMatch::undecided : matcher_.outcomes.end_of_text(), begin, begin};
    }
    return match_on(matcher_.tables.automata[state], state, begin, stops_at_choice_point).token;
}

GeneralScanner::Match GeneralScanner::match_on(const Dfa& dfa, LexerStateId state,
                                               std::size_t begin, bool stops_at_choice_point) {
    const Match undecided{{TokenMatch::undecided, begin, begin}, begin};
    const bool ran_to_end = run_dfa(dfa, begin, stops_at_choice_point);
    // A run of ignored characters is no token, so a stream may end one anywhere.
    if (result_.last.accept == Accept::ignored) {
        paused_in_ = nullptr;
        result_.stop.offset = begin;
        return token_of(result_.last, begin);
    }
    if (is_paused()) return undecided;
    met_end_ = false;
    const Match found = result_.prefiltered.empty() ? token_of(result_.last, begin)
                                                    : try_backtracking_rules(state, begin);
    // Under `%contextual` the parser may refuse even a token that covers all that was read.
    if (ran_to_end && (found.token.end < result_.stop.offset || matcher_.lexicon.contextual))
        memo_.record(begin, result_);
    return met_end_ ? undecided : found;
}

// Fills `result_`. Returns false if it stops while the DFA could go on: at a choice point, or for
// lack of text.
bool GeneralScanner::run_dfa(const Dfa& dfa, std::size_t begin, bool stops_at_choice_point) {
    const bool has_prefilters = dfa.prefiltered_lists.size() > 1;
    result_.last = last_quoted_ = last_unquoted_ = {Accept::nothing, begin};
    result_.prefiltered.clear();
    memo_.restart(begin);
    paused_in_ = nullptr;

    for (ScanPoint at{matcher_.start_at(dfa, subject_, begin), begin};;) {
        if (at.offset + 1 >= subject_.text.size() && lacks_text(dfa, at)) {
            paused_in_ = &dfa;
            pause_ends_at_choice_point_ = stops_at_choice_point;
            result_.stop = at;
            return false;
        }
        const auto [character, size] = subject_.at(at.offset);
        const std::uint32_t next_class = matcher_.class_of(character);
        const std::uint32_t accept = dfa.accept(at.state, next_class);
        if (accept != Accept::nothing) note_accept({accept, at.offset}, has_prefilters);
        if (const std::uint32_t list = dfa.states[at.state].prefiltered; list != 0) {
            for (const TokenRuleId rule : dfa.prefiltered_lists[list])
                result_.prefiltered.push_back({rule, at.offset});
        }

        const std::uint32_t next = dfa.next(at.state, next_class);
        if (next == Dfa::dead || size == 0) {
            result_.stop = at;
            return true;
        }
        if (stops_at_choice_point && result_.prefiltered.empty() &&
            matcher_.tables.is_choice_point(dfa, at.state, next_class)) {
            choice_point_ = {&dfa, {begin, at.offset}, dfa.states[next].deferred};
            result_.stop = at;
            return false;
        }

        const bool loops = next == at.state && !dfa.states[next].peeks;
        at = {next, at.offset + size};
        const bool enters_block = at.offset % FailureMemo::block_size < size;
        if (!enters_block) {
            if (loops) at.offset = end_of_loop(dfa, at, at.offset | (FailureMemo::block_size - 1));
        } else if (const ScanResult* known = memo_.visit(dfa, at)) {
            finish_from_memo(*known, at.offset);
            return true;
        }
    }
}

void GeneralScanner::note_accept(Accepted accepted, bool has_prefilters) {
    const Accept& meaning = matcher_.tables.accepts[accepted.accept];
    result_.last = accepted;
    bool is_quoted = false;
    if (has_prefilters && accepted.accept != Accept::ignored) {
        is_quoted = matcher_.lexicon.rules[meaning.rule].kind == TokenRule::Kind::quoted;
        if (is_quoted) last_quoted_ = accepted;
        if (!is_quoted || meaning.tied_rule) last_unquoted_ = accepted;
    }
    // Usually the next token starts here or later, so the points before this one need no entries.
    // The memo does not store `last_quoted_`, so no later scan may skip a quoted terminal either.
    const bool may_be_shortened =
        matcher_.lexicon.contextual || meaning.has_trailing_context || has_prefilters;
    if (is_quoted || !may_be_shortened) memo_.restart(accepted.end);
}

// Takes over what an earlier scan has found from `offset` on.
void GeneralScanner::finish_from_memo(const ScanResult& known, std::size_t offset) {
    if (known.last.end >= offset) result_.last = last_unquoted_ = known.last;
    for (const Prefiltered& later : known.prefiltered) {
        if (later.end >= offset) result_.prefiltered.push_back(later);
    }
    result_.stop = known.stop;
}

// Skips the ASCII characters that keep the DFA in its state, up to `limit` or the last byte of the
// text. No load depends on the one before, so a long string or comment goes several times as fast.
std::size_t GeneralScanner::end_of_loop(const Dfa& dfa, ScanPoint at, std::size_t limit) const {
    const std::uint32_t* const targets = &dfa.transitions[std::size_t{at.state} * dfa.width];
    for (limit = std::min(limit, subject_.text.size() - 1); at.offset < limit; ++at.offset) {
        const auto byte = static_cast<unsigned char>(subject_.text[at.offset]);
        if (byte >= 0x80 || targets[matcher_.class_of(byte)] != at.state) break;
    }
    return at.offset;
}

GeneralScanner::Match GeneralScanner::token_of(Accepted accepted, std::size_t begin) const {
    const Outcomes& outcomes = matcher_.outcomes;
    const Accept& accept = matcher_.tables.accepts[accepted.accept];
    if (accepted.accept <= Accept::ignored || !accept.has_trailing_context)
        return {{outcomes.of_accept(accepted.accept), begin, accepted.end}, accepted.end};
    const std::size_t end =
        matcher_.patterns.token_end(accept.rule, subject_, {begin, accepted.end});
    const auto keyword =
        matcher_.patterns.find_keyword(accept.rule, subject_.text.substr(begin, end - begin));
    return {{outcomes.of_rule(accept.rule, keyword), begin, end}, accepted.end};
}

// The DFA has chosen among the regular rules. The backtracking rules whose prefilters have matched
// now run in full, and compete with its choice under the same `%match`.
GeneralScanner::Match GeneralScanner::try_backtracking_rules(LexerStateId state,
                                                             std::size_t begin) {
    const std::vector<TokenRuleId>& order = matcher_.lexicon.states[state].rules;
    const auto rank = [&](TokenRuleId rule) {
        return std::ranges::find(order, rule) - order.begin();
    };
    // Keep each rule once, with the last offset at which its prefilter has matched.
    std::vector<Prefiltered>& rules = result_.prefiltered;
    std::ranges::sort(rules, [&](const Prefiltered& one, const Prefiltered& other) {
        return one.rule == other.rule ? one.end > other.end : rank(one.rule) < rank(other.rule);
    });
    const auto same_rule = [](const auto& one, const auto& other) {
        return one.rule == other.rule;
    };
    rules.erase(std::unique(rules.begin(), rules.end(), same_rule), rules.end());

    const Outcomes& outcomes = matcher_.outcomes;
    const Accept& regular = matcher_.tables.accepts[last_unquoted_.accept];
    Match best = token_of(last_unquoted_, begin);
    auto best_rank = best.compared_end == begin ? std::ssize(order)
                                                : rank(regular.tied_rule.value_or(regular.rule));
    const bool longest_wins = matcher_.lexicon.match == plyx::Match::longest;
    const std::uint64_t steps_before = backtracking_.budget.steps;
    for (const Prefiltered& candidate : rules) {
        const TokenRuleId rule = candidate.rule;
        const bool ranks_lower = rank(rule) > best_rank;
        if (!longest_wins && ranks_lower) break;
        const std::optional<Groups> groups =
            matcher_.patterns.backtrack(rule, subject_, begin, &backtracking_);
        if (!groups) return {{outcomes.giving_up(rule), begin, begin}, begin};
        const std::size_t end = groups->empty() ? begin : groups->front()->end;
        const bool is_shorter =
            end < best.compared_end || (end == best.compared_end && ranks_lower);
        if (end == begin || (longest_wins && is_shorter)) continue;
        const auto keyword =
            matcher_.patterns.find_keyword(rule, subject_.text.substr(begin, end - begin));
        best = {{outcomes.of_rule(rule, keyword), begin, end}, end};
        best_rank = rank(rule);
    }
    // A stream repeats this match when it has more text. Refund the steps, so that reaching the
    // limit does not depend on how the input is cut into pieces.
    if (met_end_) backtracking_.budget.steps = steps_before;
    return last_quoted_.end < best.compared_end ? best : token_of(last_quoted_, begin);
}

std::optional<GeneralScanner::Unclosed> GeneralScanner::unclosed(LexerStateId lexer_state,
                                                                 std::size_t begin) {
    const Dfa& dfa = matcher_.tables.automata[lexer_state];
    if (run_dfa(dfa, begin, /*stops_at_choice_point=*/false)) memo_.record(begin, result_);
    for (const Prefiltered& candidate : result_.prefiltered) {
        const auto tried = backtracking_.of_rule.find(candidate.rule);
        if (tried == backtracking_.of_rule.end()) continue;
        if (const auto end = tried->second.searched_until(begin))
            return Unclosed{candidate.rule, *end};
    }
    const auto [state, offset] = result_.stop;
    if (offset == begin) return std::nullopt;
    // Only in the body of a string or a comment can almost any printable character come next.
    constexpr int least_choices = 80;
    int choices = 0;
    for (char32_t next = ' '; next <= '~'; ++next)
        choices += dfa.next(state, matcher_.class_of(next)) != Dfa::dead ? 1 : 0;
    const auto rule =
        choices >= least_choices ? nearest_rule(matcher_.tables, dfa, state) : std::nullopt;
    return rule ? std::optional(Unclosed{*rule, offset}) : std::nullopt;
}

std::span<const TokenRuleId> GeneralScanner::deferred_rules(LexerStateId state,
                                                            const TokenMatch& token) const {
    const Dfa& dfa = matcher_.tables.automata[state];
    if (choice_point_.dfa != &dfa || choice_point_.token.begin != token.begin ||
        choice_point_.token.end < token.end)
        return {};
    return dfa.deferred_lists[choice_point_.deferred];
}

bool GeneralScanner::matches_whole(TokenRuleId rule, Span span) const {
    const Dfa& dfa = *matcher_.tables.rule_automata[rule];
    std::uint32_t state = matcher_.start_at(dfa, subject_, span.begin);
    for (std::size_t offset = span.begin; offset < span.end;) {
        const auto [character, size] = subject_.at(offset);
        state = dfa.next(state, matcher_.class_of(character));
        offset += size;
        // Only the prefilter of a backtracking rule is at hand, and it stops at its first match.
        if (dfa.states[state].prefiltered != 0) return true;
    }
    return dfa.accept(state, matcher_.class_of(text_edge)) != Accept::nothing;
}

// Whether the next step depends on text that has not come. A token that cannot grow needs none.
bool GeneralScanner::lacks_text(const Dfa& dfa, ScanPoint at) const {
    if (subject_.met_end == nullptr) return false;
    if (at.offset == subject_.text.size())
        return dfa.states[at.state].peeks || !dfa.is_final(at.state);
    if (subject_.at(at.offset).value != final_newline) return false;
    // This line break is the last byte so far, and `$` may care whether it stays the last.
    const std::uint32_t last = matcher_.class_of(final_newline);
    const std::uint32_t inner = matcher_.class_of('\n');
    return dfa.accept(at.state, last) != dfa.accept(at.state, inner) ||
           dfa.next(at.state, last) != dfa.next(at.state, inner);
}

void GeneralScanner::resume() {
    const Dfa& dfa = *paused_in_;
    for (ScanPoint& at = result_.stop; !lacks_text(dfa, at);) {
        const auto [character, size] = subject_.at(at.offset);
        const std::uint32_t next_class = matcher_.class_of(character);
        const std::uint32_t next = dfa.next(at.state, next_class);
        if (next == Dfa::dead || size == 0 ||
            (pause_ends_at_choice_point_ &&
             matcher_.tables.is_choice_point(dfa, at.state, next_class))) {
            paused_in_ = nullptr;
            return;
        }
        at = {next, end_of_loop(dfa, {next, at.offset + size}, subject_.text.size())};
    }
}

}  // namespace plyx::detail
