// Keeps scanning linear when the DFA reads far past the token that it finally returns.
//
// Take the rules `a` and `a*b`, and a text of n letters a. Each scan reads to the end of the text
// in the hope of a b, fails, and falls back to one a. That is n scans of up to n characters each.
//
// Reps ("'Maximal-munch' tokenization in linear time", TOPLAS 1998) observed that a DFA which is in
// the same state at the same offset has the same future. So a scan records the pairs of state and
// offset that it passed in vain, and a later scan that reaches such a pair stops at once. In the
// example, the second scan meets a pair of the first after a few steps.
//
// We depart from the paper in two ways.
// - Reps records every offset. We record only the first of a block of 32 bytes, and after 256
//   blocks only every 256th block, and so on. A later scan that has to go far to an entry fills in
//   those before it. So the text is read once for each such level, and memory hardly grows with it.
// - An entry tells how the scan ends, and not only that it fails. A long match can be in vain too:
//   the parser may not want it, it may be mostly trailing context, or backtracking may refute it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

// A state of the DFA at an offset in the text.
struct ScanPoint {
    std::uint32_t state;
    std::size_t offset;
};

// An accepting state that a scan has passed.
struct Accepted {
    std::uint32_t accept;
    std::size_t end;
};

// A backtracking rule, and the offset at which its prefilter has matched.
struct Prefiltered {
    TokenRuleId rule;
    std::size_t end;
};

struct ScanResult {
    ScanPoint stop;
    Accepted last;
    std::vector<Prefiltered> prefiltered;
};

class FailureMemo {
public:
    static constexpr std::size_t block_size = 32;

    // A scan that starts before this offset must use the memo, or it may read far in vain again.
    std::size_t covered_until() const { return covered_until_; }

    // Forgets the points that the current scan has visited so far. Call it where a scan starts, and
    // where it finds something that a later scan must not skip.
    void restart(std::size_t offset) {
        visited_.clear();
        visited_from_ = offset;
    }

    // `at` is the scan's first point in a block. Returns how the scan will end, or null if that is
    // unknown.
    const ScanResult* visit(const Dfa& dfa, ScanPoint at) {
        const std::size_t blocks_read = (at.offset - visited_from_) / block_size;
        if (blocks_read == 0) return nullptr;
        const Key key{at.offset, at.state, reinterpret_cast<std::uintptr_t>(&dfa)};
        if (const auto known = entries_.find(key); known != entries_.end()) return &known->second;
        const auto level = static_cast<std::size_t>(std::bit_width(blocks_read) - 1) / level_bits;
        if (at.offset / block_size % (std::size_t{1} << level * level_bits) == 0) {
            visited_.push_back(key);
        }
        return nullptr;
    }

    // Records the result of the current scan, which started at `begin`, for the points it has
    // visited.
    void record(std::size_t begin, const ScanResult& result) {
        if (visited_.empty()) return;
        entries_.erase(entries_.begin(), entries_.lower_bound({begin, 0, {}}));
        for (const Key& key : visited_) entries_.emplace(key, result);
        covered_until_ = std::max(covered_until_, result.stop.offset);
    }

private:
    // The entries of one level are 2^8 times as far apart as those of the level below.
    static constexpr std::size_t level_bits = 8;

    using Key = std::tuple<std::size_t, std::uint32_t, std::uintptr_t>;  // offset, state and DFA

    std::map<Key, ScanResult> entries_;
    std::vector<Key> visited_;
    std::size_t visited_from_ = 0;
    std::size_t covered_until_ = 0;
};

}  // namespace plyx::detail
