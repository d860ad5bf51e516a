#include "compiler/regex/determinizer.hpp"

#include <algorithm>
#include <set>

namespace plyx::detail {

Determinizer::Determinizer(const LexerNfa& lexer, const Classes& classes, Match mode,
                           Allowance allowance)
    : lexer_(lexer),
      classes_(classes),
      allowance_(allowance),
      closure_(lexer, classes, mode),
      next_subsets_(classes.alphabet.size) {}

std::optional<Dfa> Determinizer::run(std::span<const std::uint32_t> order) {
    dfa_ = {.width = classes_.alphabet.size, .states = {{}}};
    dfa_.transitions.resize(dfa_.width);
    subsets_ = {};
    subsets_.intern({});
    closure_.steps = 0;
    closure_.is_alone = order.size() == 1;
    subset_.assign(1, 0);
    // An exact text cannot make the DFA explode: it adds about one state for each character.
    Allowance allowance = allowance_;
    for (const std::uint32_t candidate : order) {
        subset_.push_back(lexer_.candidates[candidate].first_state);
        allowance.states += std::min<std::size_t>(lexer_.candidates[candidate].exact_size,
                                                  SIZE_MAX - allowance.states);
    }
    for (std::uint32_t before = 0; before < dfa_.width; ++before) {
        subset_[0] = classes_.like_behind[before];
        dfa_.starts.push_back(subset_[0] == before ? subsets_.intern(subset_)
                                                   : dfa_.starts[subset_[0]]);
    }
    for (std::uint32_t id = 1; id < subsets_.size(); ++id) {
        if (!allowance.covers(subsets_.size(), closure_.steps / steps_per_state)) {
            has_too_many_states_ = subsets_.size() > allowance.states;
            return std::nullopt;
        }
        add_state(id);
    }
    return std::move(dfa_);
}

DfaTooLarge Determinizer::explain_failure() const {
    const bool is_too_wide = !has_too_many_states_ && 2 * dfa_.transitions.size() > closure_.steps;
    return {is_too_wide ? std::nullopt : find_culprit(), has_too_many_states_};
}

std::optional<Dfa> Determinizer::run_alone(std::uint32_t candidate) {
    return run({&candidate, 1});
}

void Determinizer::add_state(std::uint32_t id) {
    subset_.assign(subsets_[id].begin(), subsets_[id].end());
    const std::uint32_t before = subset_[0];
    const auto threads = std::span(subset_).subspan(1);
    dfa_.transitions.resize(dfa_.transitions.size() + dfa_.width);

    closure_.compute(threads, before, 0);
    Dfa::State state{.accept = accept_number(), .restart = dfa_.starts[before]};
    std::set<TokenRuleId> prefiltered(closure_.prefiltered.begin(), closure_.prefiltered.end());
    if (!closure_.peeked) {
        add_transitions(id, std::nullopt);
    } else {
        std::vector<std::uint32_t> accepts;
        for (std::uint32_t after = 0; after < dfa_.width; ++after) {
            const std::uint32_t like = classes_.like_ahead[after];
            if (like == after) {
                closure_.compute(threads, before, after);
                prefiltered.insert(closure_.prefiltered.begin(), closure_.prefiltered.end());
                add_transitions(id, after);
            }
            accepts.push_back(like == after ? accept_number() : accepts[like]);
        }
        if (std::ranges::count(accepts, state.accept) != std::ssize(accepts)) {
            state.peeks = true;
            state.accept = static_cast<std::uint32_t>(dfa_.accepts_by_class.size());
            dfa_.accepts_by_class.insert(dfa_.accepts_by_class.end(), accepts.begin(),
                                         accepts.end());
        }
    }
    auto& lists = dfa_.prefiltered_lists;
    const std::vector<TokenRuleId> list(prefiltered.begin(), prefiltered.end());
    state.prefiltered = static_cast<std::uint32_t>(std::ranges::find(lists, list) - lists.begin());
    if (state.prefiltered == lists.size()) lists.push_back(list);
    dfa_.states.push_back(state);
}

void Determinizer::add_transitions(std::uint32_t id, std::optional<std::uint32_t> only_like) {
    const std::vector<NfaState>& states = lexer_.nfa.states();
    for (std::uint32_t next = 0; next < dfa_.width; ++next)
        next_subsets_[next].assign(1, classes_.like_behind[next]);
    for (const std::uint32_t consumer : closure_.consumers) {
        const std::vector<std::uint32_t>& taken = classes_.of_set[states[consumer].operand];
        for (const std::uint32_t next : taken) next_subsets_[next].push_back(states[consumer].next);
        closure_.steps += taken.size();
    }
    closure_.steps += dfa_.width;

    std::uint32_t* row = &dfa_.transitions[std::size_t{id} * dfa_.width];
    std::optional<std::uint32_t> previous;
    for (std::uint32_t next = 0; next < dfa_.width; ++next) {
        std::vector<std::uint32_t>& subset = next_subsets_[next];
        if (subset.size() == 1 || (only_like && classes_.like_ahead[next] != *only_like)) continue;
        const Candidate::Role first = closure_.role_of(states[subset[1]].owner);
        if (first == Candidate::Role::keyword) continue;
        if (first == Candidate::Role::ignored) subset.resize(2);
        row[next] = previous && next_subsets_[*previous] == subset ? row[*previous]
                                                                   : subsets_.intern(subset);
        previous = next;
    }
}

std::uint32_t Determinizer::accept_number() {
    if (!closure_.accept) return closure_.ignores ? Accept::ignored : Accept::nothing;
    const auto [entry, is_new] = accept_numbers_.try_emplace(*closure_.accept, accepts_.size());
    if (is_new) accepts_.push_back(*closure_.accept);
    return entry->second;
}

// Blames the rule whose threads differ the most among the newest states.
std::optional<TokenRuleId> Determinizer::find_culprit() const {
    constexpr std::uint32_t sample = 1000;
    std::map<TokenRuleId, std::set<std::size_t>> variants;
    for (std::uint32_t id = subsets_.size() - 1; id > 0 && id + sample > subsets_.size(); --id) {
        std::map<TokenRuleId, std::size_t> hashes;
        for (const std::uint32_t thread : subsets_[id].subspan(1)) {
            const Candidate& owner = lexer_.candidates[lexer_.nfa.states()[thread].owner];
            if (owner.role == Candidate::Role::ignored || owner.exact_size != 0) continue;
            std::size_t& hash = hashes[owner.accept.rule];
            hash = hash * 1'000'003 + thread;
        }
        for (const auto& [rule, hash] : hashes) variants[rule].insert(hash);
    }
    const auto most = std::ranges::max_element(
        variants, {}, [](const auto& entry) { return entry.second.size(); });
    return most == variants.end() ? std::nullopt : std::optional(most->first);
}

}  // namespace plyx::detail
