#include "emit/word_filter.hpp"

#include <map>

namespace plyx::detail {
namespace {

constexpr std::size_t ascii_end = WordFilter::ascii_end;
// A keyword this long is taken for a loop.
constexpr std::size_t deepest_row = 64;

// Bit n is set if n more letters may end a word otherwise than as a name.
using Lengths = std::uint16_t;
constexpr Lengths longest_bit = 1U << WordFilter::longest;

Lengths after_letter(Lengths lengths) {
    return static_cast<Lengths>(lengths << 1 | (lengths & longest_bit));
}

class FilterMaker {
public:
    FilterMaker(const ByteRows& rows, std::uint32_t name_row) : rows_(rows), filter_{name_row} {
        for (std::size_t byte = 0; byte < ascii_end; ++byte) {
            filter_.letters[byte] = rows.cell(name_row, byte) == name_row;
        }
    }

    std::optional<WordFilter> make(const ByteRows::Start& start,
                                   std::span<const std::uint32_t> first_bytes) {
        if (!ends_where_letters_do(filter_.name_row)) return std::nullopt;
        bool has_keywords = false;
        for (const std::uint32_t first : first_bytes) {
            if (first >= ascii_end) continue;
            const std::optional<std::uint32_t> row = rows_.first_row(start, first);
            const std::optional<Lengths> lengths = row ? lengths_from(*row, 0) : std::nullopt;
            if (!lengths) return std::nullopt;
            has_keywords = has_keywords || *lengths != 0;
            filter_.by_first[first] = after_letter(*lengths);
            for (std::size_t second = 0; second < ascii_end; ++second) {
                filter_.by_second[second] |=
                    filter_.letters[second]
                        ? after_letter(after_letter(*lengths_from(rows_.cell(*row, second), 1)))
                        : after_letter(1);
            }
        }
        return has_keywords ? std::optional(filter_) : std::nullopt;
    }

private:
    bool ends_where_letters_do(std::uint32_t row) const {
        for (std::size_t byte = 0; byte < ascii_end; ++byte) {
            const bool ends = (rows_.cell(row, byte) & ByteRows::ends) != 0;
            if (ends == filter_.letters[byte]) return false;
        }
        return true;
    }

    // None if a letter can end the token, or the rows have a loop of their own.
    std::optional<Lengths> lengths_from(std::uint32_t row, std::size_t depth) {
        if (row == filter_.name_row) return 0;
        if (const auto known = lengths_.find(row); known != lengths_.end()) return known->second;
        if ((row & ByteRows::ends) != 0 || depth == deepest_row) return std::nullopt;
        const bool is_name =
            rows_.accepts[row] == rows_.accepts[filter_.name_row] && ends_where_letters_do(row);
        Lengths lengths = is_name ? 0 : 1;
        for (std::size_t byte = 0; byte < ascii_end; ++byte) {
            if (!filter_.letters[byte]) continue;
            const std::optional<Lengths> rest = lengths_from(rows_.cell(row, byte), depth + 1);
            if (!rest) return std::nullopt;
            lengths |= after_letter(*rest);
        }
        return lengths_[row] = lengths;
    }

    const ByteRows& rows_;
    WordFilter filter_;
    std::map<std::uint32_t, Lengths> lengths_;
};

}  // namespace

std::optional<WordFilter> find_word_filter(const ByteRows& rows, const ByteRows::Start& start,
                                           std::span<const std::uint32_t> first_bytes) {
    for (const std::uint32_t first : first_bytes) {
        const std::optional<std::uint32_t> row = rows.first_row(start, first);
        if (!row || rows.accepts[*row] == Accept::nothing || rows.loop_of(*row).none()) continue;
        return FilterMaker(rows, *row).make(start, first_bytes);
    }
    return std::nullopt;
}

}  // namespace plyx::detail
