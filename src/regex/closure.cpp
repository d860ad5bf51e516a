#include "regex/closure.hpp"

#include <algorithm>

namespace plyx::detail {

Closure::Closure(const Contenders& contenders, const Classes& classes, Match mode)
    : was_cut_short(contenders.all.size()),
      contenders_(contenders),
      states_(contenders.nfa.states()),
      classes_(classes),
      mode_(mode),
      visited_in_(states_.size()),
      ended_in_(contenders.all.size()),
      running_in_(contenders.all.size()) {}

void Closure::compute(std::span<const std::uint32_t> threads, std::uint32_t before,
                      std::uint32_t after) {
    ++round_;
    takers.clear();
    suspects.clear();
    ignores = peeked = false;
    rule_match_ = quoted_match_ = std::nullopt;
    for (const std::uint32_t thread : threads) {
        const std::uint32_t owner = states_[thread].owner;
        if (ended_in_[owner] == round_) continue;
        const bool is_ranked =
            role_of(owner) == Contender::Role::rule || role_of(owner) == Contender::Role::suspect;
        if (is_ranked && rule_match_ && mode_ != Match::longest &&
            rule_match_->rule != contenders_.all[owner].accept.rule) {
            was_cut_short[owner] = true;
        } else {
            follow(thread, before, after);
        }
    }
    steps += threads.size();

    // A suspect has been noticed once and for all, and a keyword is nothing without its rule.
    std::erase_if(takers, [&](std::uint32_t taker) {
        const std::uint32_t owner = states_[taker].owner;
        if (role_of(owner) == Contender::Role::suspect) return ended_in_[owner] == round_;
        return role_of(owner) == Contender::Role::keyword &&
               running_in_[*contenders_.of_rule[contenders_.all[owner].accept.rule]] != round_;
    });
    if (contenders_.longest) forget_preferences();
    accept = quoted_match_ ? quoted_match_ : rule_match_;
    if (quoted_match_ && rule_match_) accept->tied_rule = rule_match_->rule;
}

// Threads that differ only in their order within a contender then make one state of the DFA.
void Closure::forget_preferences() {
    for (auto first = takers.begin(); first != takers.end();) {
        const auto last = std::find_if(first, takers.end(), [&](std::uint32_t taker) {
            return states_[taker].owner != states_[*first].owner;
        });
        std::sort(first, last);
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
        switch (state.kind) {
            case Kind::take:
                takers.push_back(id);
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
                waiting_.push_back(state.next);
                break;
            case Kind::match:
                take_match(owner);
                break;
            case Kind::empty_match:
                // The looser form of a rule does not have the rule's preferences.
                if (role_of(owner) != Contender::Role::suspect && !contenders_.longest)
                    ended_in_[owner] = round_;
        }
    }
}

void Closure::take_match(std::uint32_t owner) {
    const Contender::Role role = role_of(owner);
    if (role != Contender::Role::rule || !contenders_.longest) ended_in_[owner] = round_;
    const Accept& meaning = contenders_.all[owner].accept;
    if (role == Contender::Role::ignored) ignores = true;
    if (role == Contender::Role::suspect) suspects.push_back(meaning.rule);
    if (role == Contender::Role::quoted) quoted_match_ = meaning;
    if (role == Contender::Role::rule && !rule_match_) rule_match_ = meaning;
    if (role == Contender::Role::keyword && rule_match_ && rule_match_->rule == meaning.rule &&
        !rule_match_->keyword) {
        rule_match_ = meaning;
    }
}

}  // namespace plyx::detail
