// Byte rows as C++: each is a label, and each step a jump.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scan/byte_rows.hpp"

namespace plyx::detail {

// Its code reads `lease`, `begin` and `at`, and returns an Ending.
class RowWriter {
public:
    explicit RowWriter(const ByteRows& rows) : rows_(rows) {}

    // Whether a token in this row can still be decided.
    bool is_live(std::uint32_t row) const;
    // The statement that goes on in `row`, once `at` is past the byte that led there.
    std::string enter(std::uint32_t row);
    // The blocks of all rows that have been entered since the last call.
    std::string take_blocks();

    // An expression: whether the value `byte` is in the set.
    std::string test(const ByteSet& bytes, std::string_view byte);
    // An expression: `at`, moved past a run of those bytes.
    static std::string skip(const ByteSet& bytes);
    // The table that the tests use.
    std::string sets() const;

private:
    std::string block(std::uint32_t row);
    std::string step(std::uint32_t row, std::size_t byte);
    std::string finish(std::uint32_t row) const;
    std::optional<std::uint32_t> base_of(std::uint32_t row) const;
    bool differ(std::uint32_t row, std::uint32_t other, std::size_t byte) const;

    const ByteRows& rows_;
    std::vector<ByteSet> sets_;
    std::set<std::uint32_t> entered_;
    std::vector<std::uint32_t> unwritten_;
};

}  // namespace plyx::detail
