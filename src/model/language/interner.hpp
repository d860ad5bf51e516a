// Gives each distinct sequence of numbers an id, counting from 0 in the order of first use. All
// sequences share one array, which matters for the item sets of a large automaton.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace plyx::detail {

class Interner {
public:
    using Sequence = std::span<const std::uint32_t>;

    // `sequence` must not lie in the interner itself.
    std::uint32_t intern(Sequence sequence);

    std::uint32_t size() const { return static_cast<std::uint32_t>(hashes_.size()); }
    // Valid until the next `intern`.
    Sequence operator[](std::uint32_t id) const {
        return {values_.data() + starts_[id], values_.data() + starts_[id + 1]};
    }
    // `joined` gives up all the sequences as one array, and `start_of` is an index into that.
    std::vector<std::uint32_t> joined() && { return std::move(values_); }
    std::uint32_t start_of(std::uint32_t id) const { return starts_[id]; }

private:
    void grow();

    std::vector<std::uint32_t> values_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::uint32_t> hashes_;
    std::vector<std::uint32_t> slots_;  // open addressing: an id plus 1, or 0
};

}  // namespace plyx::detail
