#include "scan/lanes.hpp"

#include <algorithm>
#include <limits>

namespace plyx::detail {

// Whether the batch has a token that starts at `at` and ends within it. If the batch is in the same
// row as a scan after that token's first byte, all that follows is true however it came there.
bool Lanes::find_in_batch(const ByteTable& table, const Lease& lease, std::size_t at) {
    const ByteTable::Start& start = table.starts[state_];
    const Row entry = start.entries[at == 0 ? ByteRows::no_byte : lease.byte(at - 1)];
    const Row first = table.next(entry, lease.text[at]);
    if (batch_.passes(at + 1, first)) {
        if (!batch_.token_starts(at + 1).empty()) return true;
    } else if (at + 1 < batch_.end() && at >= batch_.begin() && state_ == batch_state_) {
        // The batch has gone another way, and may do so again. Running each stretch only once keeps
        // the lanes' work in proportion to the text.
        return false;
    }
    if (lease.limit - at < BatchRun::size) return false;
    batch_state_ = state_;
    batch_.run(table, {lease.text, lease.limit}, at, entry, start.entries[' ']);
    return !batch_.token_starts(at + 1).empty();
}

bool Lanes::read(Lease& lease, std::size_t at) {
    const bool has_room =
        at < lease.limit && (at < batch_.end() || lease.limit - at >= BatchRun::size);
    const ByteTable* table = has_room ? matcher_.byte_table() : nullptr;
    if (table == nullptr || batch_.end() > lease.limit) {
        lease.lanes_from = std::numeric_limits<std::size_t>::max();
        return false;
    }
    if (!find_in_batch(*table, lease, at)) return false;

    const std::int32_t* const outcomes = table->lane_outcomes.data();
    const auto first_special = static_cast<std::int32_t>(matcher_.outcomes.no_match());
    const Row* const rows = batch_.rows();
    const std::size_t base = batch_.begin();
    const std::span<const std::uint16_t> starts = batch_.token_starts(at + 1);
    Hit* out = hits_.data();
#pragma GCC unroll 4
    for (const std::size_t index : starts.first(std::min(starts.size(), chunk_))) {
        const std::int32_t outcome = outcomes[rows[index]];
        *out = {static_cast<std::uint32_t>(outcome), at, base + index};
        if (outcome >= first_special) [[unlikely]] {
            if (out->outcome == Hit::undecided) out->end = at;
            ++out;
            break;
        }
        at = base + index;
        out += outcome >= 0 ? 1 : 0;
    }
    chunk_ = std::min(4 * chunk_, hits_.size());
    lease.ready = hits_.data();
    lease.ready_end = out;
    return out != hits_.data();
}

}  // namespace plyx::detail
