#include "model/language/interner.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace plyx::detail {

std::uint32_t Interner::intern(Sequence sequence) {
    if (2 * hashes_.size() >= slots_.size()) grow();
    const auto hash =
        static_cast<std::uint32_t>(XXH3_64bits(sequence.data(), sequence.size_bytes()));
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash & mask;
    for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
        const std::uint32_t id = slots_[slot] - 1;
        if (hashes_[id] == hash && std::ranges::equal((*this)[id], sequence)) return id;
    }
    values_.insert(values_.end(), sequence.begin(), sequence.end());
    starts_.push_back(static_cast<std::uint32_t>(values_.size()));
    hashes_.push_back(hash);
    slots_[slot] = size();
    return size() - 1;
}

void Interner::grow() {
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 16), 0);
    const std::size_t mask = slots_.size() - 1;
    for (std::uint32_t id = 0; id < size(); ++id) {
        std::size_t slot = hashes_[id] & mask;
        while (slots_[slot] != 0) slot = (slot + 1) & mask;
        slots_[slot] = id + 1;
    }
}

}  // namespace plyx::detail
