// The fast scanner, which finds nearly every token. It is in a header so that the parser's loop can
// inline it.
//
// On "  count+1" it skips the two blanks, looks up `c` and gets the state inside a name. That state
// loops, so it skips the other letters many at a time. The `+` then leads to a boundary state,
// which ends the name. The next call looks up `+`, and finds at once that it is a whole token.
//
// It never falls back and never reports an error. Whatever it cannot finish is "undecided", and
// goes to the general scanner (general_scanner.hpp), which is also the reference that tests compare
// it with.
#pragma once

#include <cassert>

#include "plyx/detail/fast_path.hpp"
#include "runtime/scanner/byte_table.hpp"

namespace plyx::detail {

[[gnu::always_inline]] inline std::size_t skip_tested(const FastPath& fast_path, std::size_t at,
                                                      const ByteTable::RunTest& test) {
    return skip_run(fast_path.text, at, fast_path.limit, test[0], test[1], test[2], test[3]);
}

// Finds the first match from `at` on that is not dropped. A match that reaches `fast_path.limit` is
// undecided, since it might go on.
[[gnu::always_inline]] inline PackedMatch scan_table(const FastPath& fast_path, std::size_t at) {
    using Start = ByteTable::Start;
    const std::size_t limit = fast_path.limit;
    while (at < limit) {
        const Start& start = *static_cast<const Start*>(fast_path.start);
        const std::uint32_t first = start.first_bytes[fast_path.byte(at++)];
        if (first < Start::state_bit) return {first, 1, at};
        if (first == Start::blank) {
            if (at < limit && start.first_bytes[fast_path.byte(at)] == Start::blank) {
                at = skip_tested(fast_path, at, start.blanks);
            }
            continue;
        }

        const ByteTable& table = *start.table;
        const std::size_t begin = at - 1;
        std::size_t next = first & ~Start::state_bit;
        if (first == Start::depends_on_byte_before) [[unlikely]] {
            const ByteState entry =
                start.entries[begin == 0 ? ByteDfa::no_byte : fast_path.byte(begin - 1)];
            next = table.originals[table.next(entry, fast_path.text[begin]) -
                                   table.first_boundary_state];
        }
        std::size_t state = 0;
        for (;; ++at) {
            state = next;
            assert(state < table.first_boundary_state);
            if (state >= table.first_looping_state) {
                at = skip_tested(fast_path, at, table.runs[state - table.first_looping_state]);
            }
            if (at >= limit) [[unlikely]] {
                return PackedMatch::undecided(begin);
            }
            next = table.columns[fast_path.byte(at)][state];
            if (next >= table.first_boundary_state) break;
        }
        const std::uint32_t outcome = table.outcomes[state];
        if (outcome != TokenMatch::dropped) return PackedMatch::between(outcome, begin, at);
    }
    return PackedMatch::undecided(at);
}

}  // namespace plyx::detail
