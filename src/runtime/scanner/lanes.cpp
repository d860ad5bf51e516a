#include "runtime/scanner/lanes.hpp"

#include <algorithm>
#include <limits>

namespace plyx::detail {

// Whether the batch holds the whole token that starts at `at`. It runs a new batch if it must. The
// old one serves if, after the token's first byte, it is in the state that a scan from `at` would
// be in.
bool Lanes::find_in_batch(const ByteTable& table, const FastPath& fast_path, std::size_t at) {
    const ByteTable::Start& start = table.starts[state_];
    const ByteState entry = start.entries[at == 0 ? ByteDfa::no_byte : fast_path.byte(at - 1)];
    const ByteState first = table.next(entry, fast_path.text[at]);
    if (batch_.passes(at + 1, first)) {
        if (!batch_.token_starts(at + 1).empty()) return true;
    } else if (at + 1 < batch_.end() && at >= batch_.begin() && state_ == batch_state_) {
        // The batch has split this text differently, and a new one might do so again. Running over
        // each stretch only once keeps the work linear.
        return false;
    }
    if (fast_path.limit - at < BatchRun::size) return false;
    batch_state_ = state_;
    batch_.run(table, {fast_path.text, fast_path.limit}, at, entry, start.entries[' ']);
    return !batch_.token_starts(at + 1).empty();
}

std::span<const TokenMatch> Lanes::read(const FastPath& fast_path, std::size_t at) {
    const bool has_room =
        at < fast_path.limit && (at < batch_.end() || fast_path.limit - at >= BatchRun::size);
    const ByteTable* table = has_room ? matcher_.byte_table() : nullptr;
    if (table == nullptr || batch_.end() > fast_path.limit) {
        useful_from_ = std::numeric_limits<std::size_t>::max();
        return {};
    }
    if (!find_in_batch(*table, fast_path, at)) return {};

    const std::int32_t* const outcomes = table->lane_outcomes.data();
    const auto first_special = static_cast<std::int32_t>(matcher_.outcomes.no_match());
    const ByteState* const states = batch_.states();
    const std::size_t base = batch_.begin();
    const std::span<const std::uint16_t> starts = batch_.token_starts(at + 1);
    TokenMatch* out = matches_.data();
#pragma GCC unroll 4
    for (const std::size_t index : starts.first(std::min(starts.size(), chunk_))) {
        const std::int32_t outcome = outcomes[states[index]];
        *out = {static_cast<std::uint32_t>(outcome), at, base + index};
        if (outcome >= first_special) [[unlikely]] {
            if (out->outcome == TokenMatch::undecided) out->end = at;
            ++out;
            break;
        }
        at = base + index;
        out += outcome >= 0 ? 1 : 0;
    }
    chunk_ = std::min(4 * chunk_, matches_.size());
    return {matches_.data(), out};
}

}  // namespace plyx::detail
