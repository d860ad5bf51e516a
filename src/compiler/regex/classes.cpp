#include "compiler/regex/classes.hpp"

#include <algorithm>
#include <unordered_map>

namespace plyx::detail {
namespace {

// Partitions the numbers below `count` so that each of `subsets` is a union of parts. Returns, for
// each number, the lowest member of its part.
std::vector<std::uint32_t> first_alike(std::size_t count,
                                       const std::vector<std::vector<std::uint32_t>>& subsets) {
    std::vector<std::uint32_t> part(count);
    std::vector<std::uint32_t> split_into{0};
    for (const std::vector<std::uint32_t>& subset : subsets) {
        const auto first_new = static_cast<std::uint32_t>(split_into.size());
        for (const std::uint32_t member : subset) {
            if (split_into[part[member]] < first_new) {
                split_into[part[member]] = static_cast<std::uint32_t>(split_into.size());
                split_into.push_back(0);
            }
            part[member] = split_into[part[member]];
        }
    }
    std::unordered_map<std::uint32_t, std::uint32_t> first;
    for (std::uint32_t i = 0; i < count; ++i) part[i] = first.try_emplace(part[i], i).first->second;
    return part;
}

template <class T>
void sort_unique(std::vector<T>& values) {
    std::ranges::stable_sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

Classes::Classes(const Nfa& nfa) {
    std::vector<std::uint32_t>& starts = alphabet.run_starts = {0};
    for (const CodeSet& set : nfa.sets()) {
        for (const auto [first, last] : set.ranges())
            starts.insert(starts.end(), {first, last + 1});
    }
    sort_unique(starts);
    if (starts.back() > last_character) starts.pop_back();

    for (const CodeSet& set : nfa.sets()) {
        std::vector<std::uint32_t>& runs = of_set.emplace_back();
        for (const auto [first, last] : set.ranges()) {
            for (std::size_t run = alphabet.run_of(first);
                 run < starts.size() && starts[run] <= last; ++run) {
                runs.push_back(static_cast<std::uint32_t>(run));
            }
        }
    }
    std::vector<std::uint32_t>& classes = alphabet.run_classes = first_alike(starts.size(), of_set);
    for (std::uint32_t run = 0; run < classes.size(); ++run) {
        classes[run] = classes[run] == run ? alphabet.size++ : classes[classes[run]];
    }
    for (std::vector<std::uint32_t>& members : of_set) {
        for (std::uint32_t& member : members) member = classes[member];
        sort_unique(members);
    }

    const auto alike_to = [&](NfaState::Kind peek) {
        std::vector<std::vector<std::uint32_t>> peeked(of_set.size());
        for (const NfaState& state : nfa.states()) {
            if (state.kind == peek) peeked[state.operand] = of_set[state.operand];
        }
        return first_alike(alphabet.size, peeked);
    };
    like_ahead = alike_to(NfaState::Kind::peek_ahead);
    like_behind = alike_to(NfaState::Kind::peek_behind);
}

bool Classes::is_in(std::uint32_t character_class, std::uint32_t set) const {
    return std::ranges::binary_search(of_set[set], character_class);
}

}  // namespace plyx::detail
