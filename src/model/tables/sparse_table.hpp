// A packed table of numbers, most of which are 0. Its rows are cut into blocks, and equal blocks
// and equal rows are stored once. Unlike a comb of displaced rows, it is built without any search.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "model/language/interner.hpp"

namespace plyx::detail {

struct SparseTable {
    static constexpr std::uint32_t block_size = 16;

    // The blocks of a row, from its first that is not all 0 to its last.
    struct Row {
        std::uint32_t start = 0;  // in `blocks`
        std::uint32_t first_block = 0;
        std::uint32_t block_count = 0;

        static auto fields(auto& self) {
            return std::tie(self.start, self.first_block, self.block_count);
        }
    };

    std::vector<Row> rows;
    std::vector<std::uint32_t> blocks;  // by their numbers
    std::vector<std::uint32_t> cells;

    static auto fields(auto& self) { return std::tie(self.rows, self.blocks, self.cells); }

    std::uint32_t at(std::uint32_t row_number, std::uint32_t column) const {
        const Row& row = rows[row_number];
        const std::uint32_t block = column / block_size - row.first_block;
        if (block >= row.block_count) return 0;
        return cells[blocks[row.start + block] * block_size + column % block_size];
    }
    // Whether `holds(column, value)` for each value of the row that is not 0.
    template <class Predicate>
    bool all_of(std::uint32_t row_number, Predicate holds) const {
        const Row& row = rows[row_number];
        for (std::size_t block = 0; block < row.block_count; ++block) {
            const std::uint32_t* values =
                &cells[std::size_t{blocks[row.start + block]} * block_size];
            for (std::size_t i = 0; i < block_size; ++i) {
                if (values[i] != 0 && !holds((row.first_block + block) * block_size + i, values[i]))
                    return false;
            }
        }
        return true;
    }
    template <class Visit>
    void for_each(std::uint32_t row_number, Visit visit) const {
        all_of(row_number, [&](std::size_t column, std::uint32_t value) {
            visit(column, value);
            return true;
        });
    }
    bool is_valid() const;
};

class SparseTableBuilder {
public:
    struct Entry {
        std::uint32_t column;
        std::uint32_t value;
    };

    // The entries are sorted by column.
    void add_row(std::span<const Entry> entries);
    SparseTable finish() &&;

private:
    std::vector<SparseTable::Row> rows_;
    Interner blocks_;
    Interner block_lists_;
};

}  // namespace plyx::detail
