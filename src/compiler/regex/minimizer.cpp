#include "compiler/regex/minimizer.hpp"

#include <algorithm>
#include <numeric>

#include "model/language/interner.hpp"

namespace plyx::detail {
namespace {

// A partition of the states into blocks. The members of a block are adjacent in one array, so a
// split only has to move those that it separates to the block's front.
class Partition {
public:
    explicit Partition(std::vector<std::uint32_t> first_blocks)
        : block_of(std::move(first_blocks)), members_(block_of.size()), index_of_(block_of.size()) {
        std::iota(members_.begin(), members_.end(), 0);
        std::ranges::stable_sort(members_, {},
                                 [&](std::uint32_t member) { return block_of[member]; });
        for (std::uint32_t i = 0; i < members_.size(); ++i) {
            index_of_[members_[i]] = i;
            if (block_of[members_[i]] == blocks_.size()) blocks_.push_back({i, i, i});
            ++blocks_.back().end;
        }
    }

    std::size_t size() const { return blocks_.size(); }
    std::span<const std::uint32_t> members(std::size_t block) const {
        return {members_.data() + blocks_[block].begin, members_.data() + blocks_[block].end};
    }

    // Splits each block that has both members of `marked` and other states. The smaller part
    // becomes the new block.
    void split(const std::vector<std::uint32_t>& marked) {
        for (const std::uint32_t member : marked) {
            const std::uint32_t target = blocks_[block_of[member]].marked_end++;
            const std::uint32_t displaced = members_[target];
            std::swap(members_[index_of_[member]], members_[target]);
            std::swap(index_of_[member], index_of_[displaced]);
        }
        for (const std::uint32_t member : marked) {
            Block& block = blocks_[block_of[member]];
            const auto [begin, middle, end] = block;
            block.marked_end = begin;
            if (middle == begin || middle == end) continue;
            const Block front{begin, begin, middle};
            const Block back{middle, middle, end};
            const bool front_is_smaller = middle - begin < end - middle;
            block = front_is_smaller ? back : front;
            blocks_.push_back(front_is_smaller ? front : back);
            for (const std::uint32_t moved : members(size() - 1))
                block_of[moved] = static_cast<std::uint32_t>(size() - 1);
        }
    }

    std::vector<std::uint32_t> block_of;

private:
    struct Block {
        std::uint32_t begin;
        std::uint32_t marked_end;
        std::uint32_t end;
    };

    std::vector<std::uint32_t> members_;
    std::vector<std::uint32_t> index_of_;
    std::vector<Block> blocks_;
};

std::vector<std::uint32_t> blocks_by_result(const Dfa& dfa) {
    Interner results;
    std::vector<std::uint32_t> blocks;
    for (const Dfa::State& state : dfa.states) {
        std::vector<std::uint32_t> result{state.prefiltered, state.restart,
                                          state.peeks ? 0 : state.accept};
        if (state.peeks) {
            const auto row = std::span(dfa.accepts_by_class).subspan(state.accept, dfa.width);
            result.insert(result.end(), row.begin(), row.end());
        }
        blocks.push_back(results.intern(result));
    }
    return blocks;
}

// The dead state is alone in its block, so the edges that lead to it can be left out.
Partition equivalent_states(const Dfa& dfa) {
    std::vector<std::uint32_t> first_edge(dfa.states.size() + 1);
    for (const std::uint32_t target : dfa.transitions)
        first_edge[target] += target != Dfa::dead ? 1 : 0;
    std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
    std::vector<std::uint32_t> edges(first_edge.back());
    for (std::uint32_t edge = 0; edge < dfa.transitions.size(); ++edge) {
        if (dfa.transitions[edge] != Dfa::dead) edges[--first_edge[dfa.transitions[edge]]] = edge;
    }

    Partition partition(blocks_by_result(dfa));
    std::vector<std::vector<std::uint32_t>> sources(dfa.width);
    for (std::size_t block = 0; block < partition.size(); ++block) {
        for (const std::uint32_t state : partition.members(block)) {
            for (std::uint32_t i = first_edge[state]; i < first_edge[state + 1]; ++i) {
                sources[edges[i] % dfa.width].push_back(edges[i] / dfa.width);
            }
        }
        for (std::vector<std::uint32_t>& on_one_class : sources) {
            partition.split(on_one_class);
            on_one_class.clear();
        }
    }
    return partition;
}

}  // namespace

Dfa minimized(const Dfa& dfa) {
    const Partition partition = equivalent_states(dfa);
    std::vector<std::uint32_t> kept;
    std::vector<std::optional<std::uint32_t>> numbers(partition.size());
    for (std::uint32_t state = 0; state < dfa.states.size(); ++state) {
        std::optional<std::uint32_t>& number = numbers[partition.block_of[state]];
        if (number) continue;
        number = kept.size();
        kept.push_back(state);
    }
    const auto renamed = [&](std::uint32_t state) { return *numbers[partition.block_of[state]]; };

    Dfa result{.width = dfa.width,
               .accepts_by_class = dfa.accepts_by_class,
               .prefiltered_lists = dfa.prefiltered_lists};
    for (const std::uint32_t start : dfa.starts) result.starts.push_back(renamed(start));
    for (const std::uint32_t state : kept) {
        result.states.emplace_back(dfa.states[state]).restart = renamed(dfa.states[state].restart);
        for (std::uint32_t next = 0; next < dfa.width; ++next)
            result.transitions.push_back(renamed(dfa.next(state, next)));
    }
    return result;
}

}  // namespace plyx::detail
