#include "scan/byte_table.hpp"

#include <limits>

namespace plyx::detail {
namespace {

constexpr std::size_t most_rows = std::numeric_limits<Row>::max();

ByteTable::RunTest run_test_for(const ByteSet& bytes) {
    ByteTable::RunTest tests;
    std::vector<ByteRange> ranges = longest_ascii_ranges(bytes, tests.size());
    ranges.resize(tests.size());
    for (std::size_t i = 0; i < tests.size(); ++i) {
        tests[i] = RangeTest::of(ranges[i].first, ranges[i].count);
    }
    return tests;
}

// The table's rows, and where each of the byte rows and its copy as a first row stand among them.
struct RowOrder {
    std::uint32_t place_of(std::uint32_t cell) const {
        return (cell & ByteRows::ends) != 0 ? first_places[cell & ~ByteRows::ends] : places[cell];
    }
    std::uint32_t add(std::uint32_t row) {
        rows.push_back(row);
        return static_cast<std::uint32_t>(rows.size() - 1);
    }

    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> places;
    std::vector<std::uint32_t> first_places;
};

RowOrder order_rows(const ByteRows& rows, ByteTable& table) {
    RowOrder order{.places = std::vector<std::uint32_t>(rows.size()),
                   .first_places = std::vector<std::uint32_t>(rows.size())};
    std::vector<std::uint32_t> skipping;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        const ByteSet loop = rows.loop_of(row);
        if (loop.none() || longest_ascii_ranges(loop, 1).empty()) {
            order.places[row] = order.add(row);
        } else {
            skipping.push_back(row);
            table.runs.push_back(run_test_for(loop));
        }
    }
    table.least_skipping_row = static_cast<std::uint32_t>(order.rows.size());
    for (const std::uint32_t row : skipping) order.places[row] = order.add(row);
    table.least_first_row = static_cast<std::uint32_t>(order.rows.size());
    for (const std::uint32_t cell : rows.cells) {
        const std::uint32_t row = cell & ~ByteRows::ends;
        if (row == cell || order.first_places[row] != 0) continue;
        order.first_places[row] = order.add(row);
        table.originals.push_back(static_cast<Row>(order.places[row]));
    }
    return order;
}

}  // namespace

ByteTable::ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes) {
    const ByteRows rows(tables, meanings, bytes, most_rows);
    const RowOrder order = order_rows(rows, *this);
    const std::size_t height = order.rows.size();
    if (height == 0 || height > most_rows) return;

    const std::size_t width = rows.kinds.all.size();
    cells.resize(height * width);
    for (std::size_t row = 0; row < height; ++row) {
        outcomes.push_back(meanings.of_quick_scan()[rows.accepts[order.rows[row]]]);
        lane_outcomes.push_back(
            outcomes.back() == Hit::dropped ? -1 : static_cast<std::int32_t>(outcomes.back()));
        const std::uint32_t* made = &rows.cells[order.rows[row] * width];
        for (std::size_t kind = 0; kind < width; ++kind) {
            cells[kind * height + row] = static_cast<Row>(order.place_of(made[kind]));
        }
    }
    for (std::size_t byte = 0; byte < columns.size(); ++byte) {
        columns[byte] = &cells[rows.kinds.of_byte[byte] * height];
    }

    const auto opening = [&](const ByteRows::Start& start, std::size_t byte) {
        if (start.blanks[byte]) return Start::blank;
        const std::optional<std::uint32_t> row = rows.first_row(start, byte);
        if (!row) return Start::depends_on_byte_before;
        const std::uint32_t place = order.places[*row];
        const bool is_token = outcomes[place] < Hit::undecided && rows.is_last(*row);
        return is_token ? outcomes[place] : Start::row_bit | place;
    };
    for (const ByteRows::Start& from : rows.starts) {
        Start& start =
            starts.emplace_back(Start{.table = this, .blanks = run_test_for(from.blanks)});
        for (std::size_t byte = 0; byte < start.openings.size(); ++byte) {
            start.openings[byte] = opening(from, byte);
        }
        for (std::size_t i = 0; i < start.entries.size(); ++i) {
            start.entries[i] = static_cast<Row>(order.places[from.entries[i]]);
        }
    }
}

}  // namespace plyx::detail
