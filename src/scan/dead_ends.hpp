// Remembers where walks of the DFA have failed, which keeps their total time linear (Reps 1998).
//
// A failed walk leaves marks at the borders of blocks: at each of the first few hundred, and then
// ever fewer. A later walk that comes to one of them in the same state would fail too, and stops.
// If that mark was far off, the later walk fills in the marks before it. So the text is read at
// most once for each level of marks, and memory does not grow with it.
//
// Under `%contextual` a long match may be in vain too, so there a mark also tells of the last
// match.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// A state of the DFA at a place in the text.
struct WalkPoint {
    std::uint32_t state;
    std::size_t offset;
};

struct LastMatch {
    std::uint32_t accept;
    std::size_t end;
};

struct WalkEnd {
    WalkPoint point;
    LastMatch last;
};

class DeadEnds {
public:
    static constexpr std::size_t block_size = 32;

    // A walk that starts before this offset may read far and in vain, unless it asks here.
    std::size_t failed_until() const { return failed_until_; }

    // The walk in hand starts, or has found what no mark may skip, at `offset`.
    void start_trail(std::size_t offset) {
        trail_.clear();
        trail_start_ = offset;
    }

    // `at` is the walk's first point in its block. Returns how it is bound to end, if known.
    std::optional<WalkEnd> visit(const Dfa& dfa, WalkPoint at) {
        const std::size_t blocks_walked = (at.offset - trail_start_) / block_size;
        if (blocks_walked == 0) return std::nullopt;
        const Key key{at.offset, at.state, reinterpret_cast<std::uintptr_t>(&dfa)};
        if (const auto known = marks_.find(key); known != marks_.end()) return known->second;
        const auto level = static_cast<std::size_t>(std::bit_width(blocks_walked) - 1) / level_bits;
        if (at.offset / block_size % (std::size_t{1} << level * level_bits) == 0) {
            trail_.push_back(key);
        }
        return std::nullopt;
    }

    // The walk in hand, which began at `begin`, is over.
    void end_trail(std::size_t begin, WalkEnd end) {
        if (trail_.empty()) return;
        marks_.erase(marks_.begin(), marks_.lower_bound({begin, 0, {}}));
        for (const Key& key : trail_) marks_.emplace(key, end);
        failed_until_ = std::max(failed_until_, end.point.offset);
    }

private:
    // The marks of one level are 256 times as far apart as those of the level below.
    static constexpr std::size_t level_bits = 8;

    using Key = std::tuple<std::size_t, std::uint32_t, std::uintptr_t>;

    std::map<Key, WalkEnd> marks_;
    std::vector<Key> trail_;
    std::size_t trail_start_ = 0;
    std::size_t failed_until_ = 0;
};

}  // namespace plyx::detail
