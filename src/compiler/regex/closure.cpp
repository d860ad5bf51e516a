#include "compiler/regex/closure.hpp"

#include <algorithm>

namespace plyx::detail {

Closure::Closure(const LexerNfa& lexer, const Classes& classes, Match mode)
    : was_cut_short(lexer.candidates.size()),
      lexer_(lexer),
      states_(lexer.nfa.states()),
      classes_(classes),
      mode_(mode),
      visited_in_(states_.size()),
      ended_in_(lexer.candidates.size()),
      matched_in_(lexer.candidates.size()),
      running_in_(lexer.candidates.size()) {}

void Closure::compute(std::span<const std::uint32_t> threads, std::uint32_t before,
                      std::uint32_t after) {
    ++round_;
    consumers.clear();
    prefiltered.clear();
    ignores = peeked = false;
    rule_match_ = quoted_match_ = std::nullopt;
    for (const std::uint32_t thread : threads) {
        const std::uint32_t owner = states_[thread].owner;
        if (ended_in_[owner] == round_) continue;
        const bool is_ranked =
            role_of(owner) == Candidate::Role::rule || role_of(owner) == Candidate::Role::prefilter;
        if (is_ranked && rule_match_ && mode_ != Match::longest &&
            rule_match_->rule != lexer_.candidates[owner].accept.rule) {
            was_cut_short[owner] = true;
        } else {
            follow(thread, before, after);
        }
    }
    steps += threads.size();

    // A prefilter has done its job once it has matched, and a keyword counts only while its rule
    // runs.
    std::erase_if(consumers, [&](std::uint32_t consumer) {
        const std::uint32_t owner = states_[consumer].owner;
        if (role_of(owner) == Candidate::Role::prefilter) return ended_in_[owner] == round_;
        return role_of(owner) == Candidate::Role::keyword &&
               running_in_[*lexer_.of_rule[lexer_.candidates[owner].accept.rule]] != round_;
    });
    if (lexer_.longest) forget_preferences();
    accept = quoted_match_ ? quoted_match_ : rule_match_;
    if (quoted_match_ && rule_match_) accept->tied_rule = rule_match_->rule;
}

// Under `%flags longest` the order of a candidate's threads means nothing, unless it has a lazy
// repeat. Sorting them lets sets that differ only in that order share a DFA state.
void Closure::forget_preferences() {
    for (auto first = consumers.begin(); first != consumers.end();) {
        const auto last = std::find_if(first, consumers.end(), [&](std::uint32_t consumer) {
            return states_[consumer].owner != states_[*first].owner;
        });
        if (!lexer_.candidates[states_[*first].owner].has_lazy_paths) std::sort(first, last);
        first = last;
    }
}

void Closure::follow(std::uint32_t thread, std::uint32_t before, std::uint32_t after) {
    using Kind = NfaState::Kind;
    const std::uint32_t owner = states_[thread].owner;
    for (waiting_.assign(1, thread); !waiting_.empty() && ended_in_[owner] != round_; ++steps) {
        const std::uint32_t id = waiting_.back();
        waiting_.pop_back();
        if (std::exchange(visited_in_[id], round_) == round_) continue;
        const NfaState& state = states_[id];
        if (state.is_after_lazy && matched_in_[owner] == round_) continue;
        switch (state.kind) {
            case Kind::take:
                consumers.push_back(id);
                running_in_[owner] = round_;
                break;
            case Kind::peek_ahead:
                peeked = true;
                if (classes_.is_in(after, state.operand)) waiting_.push_back(state.next);
                break;
            case Kind::peek_behind:
                if (classes_.is_in(before, state.operand)) waiting_.push_back(state.next);
                break;
            case Kind::split:
                waiting_.push_back(state.operand);
                [[fallthrough]];
            case Kind::save:
            case Kind::lazy:
                waiting_.push_back(state.next);
                break;
            case Kind::match:
                take_match(owner);
                break;
            case Kind::empty_match:
                // A prefilter prefers other paths than its rule does, so its empty match ends
                // nothing.
                if (role_of(owner) != Candidate::Role::prefilter && !lexer_.longest)
                    ended_in_[owner] = round_;
                break;
            default:  // Only the programs of the backtracker have the other steps.
                break;
        }
    }
}

void Closure::take_match(std::uint32_t owner) {
    const Candidate::Role role = role_of(owner);
    if (role != Candidate::Role::rule || !lexer_.longest) ended_in_[owner] = round_;
    matched_in_[owner] = round_;
    const Accept& meaning = lexer_.candidates[owner].accept;
    if (role == Candidate::Role::ignored) ignores = true;
    if (role == Candidate::Role::prefilter) prefiltered.push_back(meaning.rule);
    if (role == Candidate::Role::quoted) quoted_match_ = meaning;
    if (role == Candidate::Role::rule && !rule_match_) rule_match_ = meaning;
    if (role == Candidate::Role::keyword && rule_match_ && rule_match_->rule == meaning.rule &&
        !rule_match_->keyword) {
        rule_match_ = meaning;
    }
}

}  // namespace plyx::detail
