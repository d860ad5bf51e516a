#include "model/tables/sparse_table.hpp"

#include <algorithm>
#include <array>

namespace plyx::detail {

bool SparseTable::is_valid() const {
    const auto row_fits = [&](const Row& row) {
        return std::size_t{row.start} + row.block_count <= blocks.size() &&
               row.first_block + row.block_count >= row.first_block;
    };
    const auto block_fits = [&](std::uint32_t block) { return block < cells.size() / block_size; };
    return std::ranges::all_of(rows, row_fits) && std::ranges::all_of(blocks, block_fits);
}

void SparseTableBuilder::add_row(std::span<const Entry> entries) {
    constexpr std::uint32_t size = SparseTable::block_size;
    SparseTable::Row& row = rows_.emplace_back();
    if (entries.empty()) return;
    row.first_block = entries.front().column / size;
    std::vector<std::uint32_t> list;
    for (auto entry = entries.begin(); entry != entries.end(); ++row.block_count) {
        std::array<std::uint32_t, size> block{};
        for (; entry != entries.end() && entry->column / size == row.first_block + row.block_count;
             ++entry) {
            block[entry->column % size] = entry->value;
        }
        list.push_back(blocks_.intern(block));
    }
    row.start = block_lists_.start_of(block_lists_.intern(list));
}

SparseTable SparseTableBuilder::finish() && {
    return {std::move(rows_), std::move(block_lists_).joined(), std::move(blocks_).joined()};
}

}  // namespace plyx::detail
