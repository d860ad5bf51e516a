#include "scan/token_walk.hpp"

#include <algorithm>
#include <span>

namespace plyx::detail {

WalkPoint TokenWalk::walk(const Dfa& dfa, std::size_t begin) {
    const bool has_suspects = dfa.suspect_lists.size() > 1;
    last_ = last_quoted_ = last_unquoted_ = {Accept::nothing, begin};
    suspects_.clear();
    dead_ends_.start_trail(begin);
    paused_in_ = nullptr;

    WalkPoint at{matcher_.start_at(dfa, subject_, begin), begin};
    for (;;) {
        if (at.offset + 1 >= subject_.text.size() && lacks_text(dfa, at)) {
            paused_in_ = &dfa;
            paused_state_ = at.state;
            reach_ = at.offset;
            return at;
        }
        const auto [character, size] = subject_.at(at.offset);
        const std::uint32_t next_class = matcher_.class_of(character);
        if (const std::uint32_t accept = dfa.accept(at.state, next_class);
            accept != Accept::nothing) {
            note_match({accept, at.offset}, has_suspects);
        }
        if (const std::uint32_t list = dfa.states[at.state].suspects; list != 0) {
            suspects_.insert(suspects_.end(), dfa.suspect_lists[list].begin(),
                             dfa.suspect_lists[list].end());
            dead_ends_.start_trail(at.offset);
        }
        const std::uint32_t next = dfa.next(at.state, next_class);
        if (next == Dfa::dead || size == 0) break;
        const bool loops = next == at.state && !dfa.states[next].peeks;
        at = {next, at.offset + size};
        if (at.offset % DeadEnds::block_size >= size) {
            if (loops) at.offset = end_of_loop(dfa, at, at.offset | (DeadEnds::block_size - 1));
            continue;
        }
        if (const auto known = dead_ends_.visit(dfa, at)) {
            if (known->last.end >= at.offset) last_ = last_unquoted_ = known->last;
            at = known->point;
            break;
        }
    }
    dead_ends_.end_trail(begin, {at, last_});
    reach_ = at.offset;
    return at;
}

// Skips the ASCII that keeps the DFA in its state, up to `limit` or the last byte of the text. No
// step waits for the one before, so a long string or comment goes several times as fast.
std::size_t TokenWalk::end_of_loop(const Dfa& dfa, WalkPoint at, std::size_t limit) const {
    const std::uint32_t* const row = &dfa.transitions[std::size_t{at.state} * dfa.width];
    for (limit = std::min(limit, subject_.text.size() - 1); at.offset < limit; ++at.offset) {
        const auto byte = static_cast<unsigned char>(subject_.text[at.offset]);
        if (byte >= 0x80 || row[matcher_.class_of(byte)] != at.state) break;
    }
    return at.offset;
}

// Whether the next step depends on text that has not come. A token that cannot grow needs none.
bool TokenWalk::lacks_text(const Dfa& dfa, WalkPoint at) const {
    if (subject_.met_end == nullptr) return false;
    if (at.offset == subject_.text.size()) {
        const auto row =
            std::span(dfa.transitions).subspan(std::size_t{at.state} * dfa.width, dfa.width);
        return dfa.states[at.state].peeks ||
               std::ranges::any_of(row, [](std::uint32_t next) { return next != Dfa::dead; });
    }
    if (subject_.at(at.offset).value != final_newline) return false;
    const std::uint32_t last = matcher_.class_of(final_newline);
    const std::uint32_t inner = matcher_.class_of('\n');
    return dfa.accept(at.state, last) != dfa.accept(at.state, inner) ||
           dfa.next(at.state, last) != dfa.next(at.state, inner);
}

void TokenWalk::go_on() {
    while (!lacks_text(*paused_in_, {paused_state_, reach_})) {
        const auto [character, size] = subject_.at(reach_);
        paused_state_ = paused_in_->next(paused_state_, matcher_.class_of(character));
        if (paused_state_ == Dfa::dead || size == 0) {
            paused_in_ = nullptr;
            return;
        }
        reach_ = end_of_loop(*paused_in_, {paused_state_, reach_ + size}, subject_.text.size());
    }
}

void TokenWalk::note_match(LastMatch match, bool has_suspects) {
    last_ = match;
    bool is_quoted = false;
    if (has_suspects && match.accept != Accept::ignored) {
        const Accept& meaning = matcher_.tables.accepts[match.accept];
        is_quoted = matcher_.lexicon.rules[meaning.rule].kind == TokenRule::Kind::quoted;
        if (is_quoted) last_quoted_ = match;
        if (!is_quoted || meaning.tied_rule) last_unquoted_ = match;
    }
    if (is_quoted || !matcher_.lexicon.contextual) dead_ends_.start_trail(match.end);
}

Hit TokenWalk::match(LexerStateId state, std::size_t begin) {
    if (begin == subject_.text.size()) {
        paused_in_ = nullptr;
        reach_ = begin;
        const bool is_open = subject_.met_end != nullptr;
        return {is_open ? Hit::undecided : matcher_.outcomes.end_of_text(), begin, begin};
    }
    return match_on(matcher_.tables.automata[state], state, begin).hit;
}

TokenWalk::Match TokenWalk::match_alone(TokenRuleId rule, LexerStateId state, std::size_t begin) {
    return match_on(*matcher_.tables.own_automata[rule], state, begin);
}

TokenWalk::Match TokenWalk::match_on(const Dfa& dfa, LexerStateId state, std::size_t begin) {
    const Match undecided{{Hit::undecided, begin, begin}, begin};
    walk(dfa, begin);
    // A run of ignored characters is no token, so a stream may end one anywhere.
    if (last_.accept == Accept::ignored) {
        paused_in_ = nullptr;
        reach_ = begin;
    }
    if (is_paused()) return undecided;
    met_end_ = false;
    const Match found = suspects_.empty() ? token_of(last_, begin) : try_suspects(state, begin);
    return met_end_ ? undecided : found;
}

TokenWalk::Match TokenWalk::token_of(LastMatch match, std::size_t begin) const {
    const Outcomes& outcomes = matcher_.outcomes;
    const Accept& accept = matcher_.tables.accepts[match.accept];
    if (match.accept <= Accept::ignored || !accept.trails)
        return {{outcomes.of_accept(match.accept), begin, match.end}, match.end};
    const std::size_t end = matcher_.patterns.token_end(accept.rule, subject_, begin, match.end);
    const auto keyword =
        matcher_.patterns.find_keyword(accept.rule, subject_.text.substr(begin, end - begin));
    return {{outcomes.of_rule(accept.rule, keyword), begin, end}, match.end};
}

}  // namespace plyx::detail
