#include "runtime/scanner/byte_table.hpp"

#include <algorithm>
#include <limits>

namespace plyx::detail {
namespace {

constexpr std::size_t max_byte_states = std::numeric_limits<ByteState>::max();

struct ByteRange {
    unsigned first = 0;
    unsigned count = 0;
};

// The `most` longest ranges of ASCII bytes in the set.
std::vector<ByteRange> longest_ascii_ranges(const ByteSet& bytes, std::size_t most) {
    std::vector<ByteRange> ranges;
    for (unsigned byte = 0; byte < 0x80; ++byte) {
        if (!bytes[byte]) continue;
        if (byte == 0 || !bytes[byte - 1]) ranges.push_back({byte, 0});
        ++ranges.back().count;
    }
    while (ranges.size() > most)
        ranges.erase(std::ranges::min_element(ranges, {}, &ByteRange::count));
    return ranges;
}

ByteTable::RunTest run_test_for(const ByteSet& bytes) {
    ByteTable::RunTest tests;
    std::vector<ByteRange> ranges = longest_ascii_ranges(bytes, tests.size());
    ranges.resize(tests.size());
    for (std::size_t i = 0; i < tests.size(); ++i) {
        tests[i] = RangeTest::of(ranges[i].first, ranges[i].count);
    }
    return tests;
}

// Translates between the states of a ByteDfa and their numbers in the table.
struct Numbering {
    std::uint32_t of_transition(std::uint32_t target) const {
        return (target & ByteDfa::ends) != 0 ? of_boundary[target & ~ByteDfa::ends]
                                             : of_state[target];
    }
    std::uint32_t add(std::uint32_t state) {
        states.push_back(state);
        return static_cast<std::uint32_t>(states.size() - 1);
    }

    std::vector<std::uint32_t> states;       // by number
    std::vector<std::uint32_t> of_state;     // the number of each state
    std::vector<std::uint32_t> of_boundary;  // the number of its copy as a boundary state, or 0
};

Numbering number_states(const ByteDfa& dfa, ByteTable& table) {
    Numbering numbers{.of_state = std::vector<std::uint32_t>(dfa.size()),
                      .of_boundary = std::vector<std::uint32_t>(dfa.size())};
    std::vector<std::uint32_t> looping;
    for (std::uint32_t state = 0; state < dfa.size(); ++state) {
        const ByteSet loop = dfa.loop_of(state);
        if (loop.none() || longest_ascii_ranges(loop, 1).empty()) {
            numbers.of_state[state] = numbers.add(state);
        } else {
            looping.push_back(state);
            table.runs.push_back(run_test_for(loop));
        }
    }
    table.first_looping_state = static_cast<std::uint32_t>(numbers.states.size());
    for (const std::uint32_t state : looping) numbers.of_state[state] = numbers.add(state);
    table.first_boundary_state = static_cast<std::uint32_t>(numbers.states.size());
    for (const std::uint32_t target : dfa.transitions) {
        const std::uint32_t state = target & ~ByteDfa::ends;
        if (state == target || numbers.of_boundary[state] != 0) continue;
        numbers.of_boundary[state] = numbers.add(state);
        table.originals.push_back(static_cast<ByteState>(numbers.of_state[state]));
    }
    return numbers;
}

}  // namespace

ByteTable::ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes) {
    const ByteDfa dfa(tables, meanings, bytes, max_byte_states);
    const Numbering numbers = number_states(dfa, *this);
    const std::size_t height = numbers.states.size();
    if (height == 0 || height > max_byte_states) return;

    const std::size_t width = dfa.kinds.all.size();
    cells.resize(height * width);
    for (std::size_t number = 0; number < height; ++number) {
        outcomes.push_back(dfa.outcomes[numbers.states[number]]);
        lane_outcomes.push_back(outcomes.back() == TokenMatch::dropped
                                    ? -1
                                    : static_cast<std::int32_t>(outcomes.back()));
        const std::uint32_t* targets = &dfa.transitions[numbers.states[number] * width];
        for (std::size_t kind = 0; kind < width; ++kind) {
            cells[kind * height + number] =
                static_cast<ByteState>(numbers.of_transition(targets[kind]));
        }
    }
    for (std::size_t byte = 0; byte < columns.size(); ++byte) {
        columns[byte] = &cells[dfa.kinds.of_byte[byte] * height];
    }

    const auto after_first_byte = [&](const ByteDfa::Start& start, std::size_t byte) {
        if (start.blanks[byte]) return Start::blank;
        const std::optional<std::uint32_t> state = dfa.first_state(start, byte);
        if (!state) return Start::depends_on_byte_before;
        const std::uint32_t number = numbers.of_state[*state];
        const bool is_token = outcomes[number] < TokenMatch::undecided && dfa.is_final(*state);
        return is_token ? outcomes[number] : Start::state_bit | number;
    };
    for (const ByteDfa::Start& from : dfa.starts) {
        Start& start =
            starts.emplace_back(Start{.table = this, .blanks = run_test_for(from.blanks)});
        for (std::size_t byte = 0; byte < start.first_bytes.size(); ++byte) {
            start.first_bytes[byte] = after_first_byte(from, byte);
        }
        for (std::size_t i = 0; i < start.entries.size(); ++i) {
            start.entries[i] = static_cast<ByteState>(numbers.of_state[from.entries[i]]);
        }
    }
}

}  // namespace plyx::detail
