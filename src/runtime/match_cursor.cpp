#include "runtime/match_cursor.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

// A lexer state other than that of the last batch gets one only when it has lasted this long.
constexpr std::size_t bytes_to_settle = 1024;

}  // namespace

MatchCursor::MatchCursor(const Matcher& matcher, std::string_view text)
    : matcher_(matcher),
      table_(matcher.byte_table),
      subject_{text, matcher.lexicon.flags.bytes},
      table_end_(table_.empty()
                     ? 0
                     : text.size() -
                           (matcher.sees_final_newline() && text.ends_with('\n') ? 1 : 0)),
      walk_(matcher, subject_) {}

std::span<const Hit> MatchCursor::scan(LexerStateId state, std::uint32_t offset) {
    // When an action has made the last window void, running far ahead is likely to be wasted again.
    window_ = offset < scanned_until_ ? 1 : std::min(2 * window_, max_window);
    if (std::exchange(state_, state) != state) in_state_since_ = offset;

    const Outcomes& outcomes = matcher_.outcomes;
    const std::int32_t undecided = outcomes.of(Special::Kind::undecided);
    const Hit* const full = hits_.data() + window_;
    Progress scan{hits_.data(), offset, offset, 0};
    std::int32_t outcome = 0;
    while (outcome < outcomes.first_special() && scan.out < full) {
        outcome = scan.begin < table_end_ && scan.begin >= walk_.failed_until()
                      ? scan_bytes(state, scan, full)
                      : undecided;
        if (outcome != undecided) continue;
        *scan.out = walk_.match(state, scan.begin);
        outcome = static_cast<std::int32_t>(scan.out->outcome);
        scan.begin = scan.out->end;
        if (outcome != Outcomes::dropped && outcome < outcomes.first_special()) ++scan.out;
    }
    if (outcome >= outcomes.first_special()) ++scan.out;
    scanned_until_ = scan.out[-1].end;
    return {hits_.data(), scan.out};
}

std::int32_t MatchCursor::scan_bytes(LexerStateId state, Progress& scan, const Hit* full) {
    const char* text = subject_.text.data();
    const Row entry = table_.entries[state][matcher_.start_at(state, subject_, scan.begin)];
    scan.row = table_.next(entry, text[scan.begin]);
    scan.offset = scan.begin + 1;
    std::int32_t outcome = 0;
    while (outcome == 0 && scan.out < full && scan.offset < table_end_) {
        const bool is_past_batch = scan.offset >= batch_.end();
        const bool deserves_batch = state == batch_state_
                                        ? is_past_batch
                                        : scan.offset - in_state_since_ >= bytes_to_settle;
        if (deserves_batch && table_end_ - scan.offset >= BatchRun::size) {
            batch_.run(table_, subject_.text, scan.offset, scan.row, entry);
            batch_state_ = state;
        }
        if (batch_.passes(scan.offset, scan.row)) {
            outcome = read_batch(scan);
        } else {
            // Look for the batch again soon, if it may be met.
            const std::size_t stretch = is_past_batch || state != batch_state_ ? 64 : 8;
            outcome = run_one_lane(scan, std::min(scan.offset + stretch, table_end_));
        }
    }
    if (outcome != 0 || scan.out >= full) return outcome;

    const bool ends_here =
        table_end_ == subject_.text.size() && table_.at_end[scan.row] >= table_.least_first_row;
    outcome =
        ends_here ? table_.outcomes[scan.row] : matcher_.outcomes.of(Special::Kind::undecided);
    *scan.out = {static_cast<std::uint32_t>(outcome), scan.begin,
                 static_cast<std::uint32_t>(table_end_)};
    if (outcome >= matcher_.outcomes.first_special()) return outcome;
    scan.begin = scan.out->end;
    if (outcome != Outcomes::dropped) ++scan.out;
    return 0;
}

std::int32_t MatchCursor::read_batch(Progress& scan) const {
    const std::int32_t* const outcomes = table_.outcomes.data();
    const std::int32_t first_special = matcher_.outcomes.first_special();
    const Row* const rows = batch_.rows();
    const auto base = static_cast<std::uint32_t>(batch_.begin());
    Hit* out = scan.out;
    std::uint32_t begin = scan.begin;

    const std::span<const std::uint16_t> all = batch_.token_starts(scan.offset - base);
    const auto starts = all.first(std::min(all.size(), matches_per_read * window_));
#pragma GCC unroll 4
    for (const std::uint32_t index : starts) {
        const std::int32_t outcome = outcomes[rows[index]];
        *out = {static_cast<std::uint32_t>(outcome), begin, base + index};
        if (outcome >= first_special) [[unlikely]] {
            scan.out = out;
            scan.begin = begin;
            return outcome;
        }
        begin = base + index;
        out += outcome != Outcomes::dropped ? 1 : 0;
    }
    const std::size_t next = starts.size() < all.size() ? all[starts.size()] : BatchRun::size;
    scan = {out, begin, base + next, rows[next]};
    return 0;
}

std::int32_t MatchCursor::run_one_lane(Progress& scan, std::size_t until) const {
    const char* const text = subject_.text.data();
    const std::int32_t first_special = matcher_.outcomes.first_special();
    const Row least_first_row = table_.least_first_row;
    auto [out, begin, offset, row] = scan;
    for (; offset < until; ++offset) {
        const Row before = std::exchange(row, table_.next(row, text[offset]));
        if (row < least_first_row) {
            // While a row loops to itself, no step waits for the one before.
            while (offset + 1 < until && table_.next(row, text[offset + 1]) == row) ++offset;
            continue;
        }
        const std::int32_t outcome = table_.outcomes[before];
        *out = {static_cast<std::uint32_t>(outcome), begin, static_cast<std::uint32_t>(offset)};
        if (outcome >= first_special) {
            scan = {out, begin, offset, row};
            return outcome;
        }
        begin = static_cast<std::uint32_t>(offset);
        out += outcome != Outcomes::dropped ? 1 : 0;
    }
    scan = {out, begin, offset, row};
    return 0;
}

}  // namespace plyx::detail
