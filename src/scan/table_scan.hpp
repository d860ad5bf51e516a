// The quick scan over a byte table. It is here so that the parser's loop can have it in line. Its
// slow twin is the token walk.
#pragma once

#include <cassert>

#include "plyx/detail/lease.hpp"
#include "scan/byte_table.hpp"

namespace plyx::detail {

[[gnu::always_inline]] inline std::size_t skip_tested(const Lease& lease, std::size_t at,
                                                      const ByteTable::RunTest& test) {
    return skip_run(lease.text, at, lease.limit, test[0], test[1], test[2], test[3]);
}

// A Scanner::Scan whose data is a ByteTable::Start.
[[gnu::always_inline]] inline Found scan_table(const Lease& lease, std::size_t at) {
    using Start = ByteTable::Start;
    const std::size_t limit = lease.limit;
    while (at < limit) {
        const Start& start = *static_cast<const Start*>(lease.scanner.data);
        const std::uint32_t opening = start.openings[lease.byte(at++)];
        if (opening < Start::row_bit) return {opening, 1, at};
        if (opening == Start::blank) {
            if (at < limit && start.openings[lease.byte(at)] == Start::blank) {
                at = skip_tested(lease, at, start.blanks);
            }
            continue;
        }

        const ByteTable& table = *start.table;
        const std::size_t begin = at - 1;
        std::size_t next = opening & ~Start::row_bit;
        if (opening == Start::depends_on_byte_before) [[unlikely]] {
            const Row entry = start.entries[begin == 0 ? ByteRows::no_byte : lease.byte(begin - 1)];
            next = table.originals[table.next(entry, lease.text[begin]) - table.least_first_row];
        }
        std::size_t row = 0;
        for (;; ++at) {
            row = next;
            assert(row < table.least_first_row);
            if (row >= table.least_skipping_row) {
                at = skip_tested(lease, at, table.runs[row - table.least_skipping_row]);
            }
            if (at >= limit) [[unlikely]] {
                return Found::undecided(begin);
            }
            next = table.columns[lease.byte(at)][row];
            if (next >= table.least_first_row) break;
        }
        const std::uint32_t outcome = table.outcomes[row];
        if (outcome != Hit::dropped) return Found::between(outcome, begin, at);
    }
    return Found::undecided(at);
}

}  // namespace plyx::detail
