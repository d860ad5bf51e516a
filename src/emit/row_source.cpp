#include "emit/row_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "emit/cpp_text.hpp"
#include "emit/switch_text.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t byte_count = 256;
// Up to this many bytes are told apart by their cases alone, without a test of their set first.
constexpr std::size_t few_bytes = 24;
constexpr std::string_view undecided = "return {Hit::undecided, begin};";

bool ends_token(std::uint32_t cell) {
    return (cell & ByteRows::ends) != 0;
}

}  // namespace

bool RowWriter::is_live(std::uint32_t row) const {
    for (std::size_t byte = 0; byte < byte_count; ++byte) {
        if (!ends_token(rows_.cell(row, byte)) && rows_.cell(row, byte) != row) return true;
    }
    return rows_.accepts[row] != Accept::nothing;
}

std::string RowWriter::enter(std::uint32_t row) {
    if (!is_live(row)) return std::string(undecided);
    if (rows_.is_last(row)) return finish(row);
    if (entered_.insert(row).second) unwritten_.push_back(row);
    return fmt::format("goto row_{};", row);
}

std::string RowWriter::take_blocks() {
    std::string blocks;
    while (!unwritten_.empty()) {
        const std::uint32_t row = unwritten_.back();
        unwritten_.pop_back();
        blocks += block(row);
    }
    entered_.clear();
    return blocks;
}

std::string RowWriter::finish(std::uint32_t row) const {
    if (rows_.accepts[row] == Accept::nothing) return std::string(undecided);
    return fmt::format("return accepted(lease, {}, at);", rows_.accepts[row]);
}

std::string RowWriter::step(std::uint32_t row, std::size_t byte) {
    const std::uint32_t next = rows_.cell(row, byte);
    if (ends_token(next)) return finish(row);
    return is_live(next) ? "++at; " + enter(next) : enter(next);
}

bool RowWriter::differ(std::uint32_t row, std::uint32_t other, std::size_t byte) const {
    const std::uint32_t next = rows_.cell(row, byte);
    const std::uint32_t other_next = rows_.cell(other, byte);
    return next != other_next && !(ends_token(next) && ends_token(other_next));
}

// A row that loops and does nearly the same. The start of a keyword has that of a name, for one.
std::optional<std::uint32_t> RowWriter::base_of(std::uint32_t row) const {
    std::map<std::uint32_t, std::size_t> counts;
    for (std::size_t byte = 0; byte < byte_count; ++byte) {
        if (!ends_token(rows_.cell(row, byte))) ++counts[rows_.cell(row, byte)];
    }
    std::optional<std::uint32_t> base;
    std::size_t fewest = few_bytes + 1;
    for (const auto& [other, count] : counts) {
        if (count < few_bytes || !is_live(other) || rows_.loop_of(other).none()) continue;
        std::size_t differences = 0;
        for (std::size_t byte = 0; byte < byte_count; ++byte)
            differences += differ(row, other, byte);
        if (differences >= fewest) continue;
        fewest = differences;
        base = other;
    }
    return rows_.loop_of(row).any() ? std::nullopt : base;
}

std::string RowWriter::block(std::uint32_t row) {
    std::string text = fmt::format("row_{}:\n", row);
    if (const std::string past = skip(rows_.loop_of(row)); past != "at") {
        text += fmt::format("    at = {};\n", past);
    }
    text += fmt::format("    if (at >= lease.limit) {}\n", undecided);

    const std::optional<std::uint32_t> base = base_of(row);
    ByteSet going_on;
    for (std::size_t byte = 0; byte < byte_count; ++byte) {
        going_on[byte] = !ends_token(rows_.cell(row, byte));
    }
    const bool tests_set = base ? rows_.accepts[*base] != rows_.accepts[row]
                                : going_on.count() > few_bytes && !going_on.all() &&
                                      rows_.accepts[row] != Accept::nothing;
    if (tests_set) {
        text += fmt::format("    if (!{}) {}\n", test(going_on, "lease.byte(at)"), finish(row));
    }
    Cases cases;
    for (std::uint32_t byte = 0; byte < byte_count; ++byte) {
        if ((tests_set && !going_on[byte]) || (base && !differ(row, *base, byte))) continue;
        cases[step(row, byte)].push_back(byte);
    }
    if (base) return text + switch_on("lease.byte(at)", cases, enter(*base));

    // What ends a run, such as a closing quote, comes before the cases of all else.
    for (auto one = cases.begin(); one != cases.end() && rows_.loop_of(row).any();) {
        if (one->second.size() > 1 || one->second[0] >= 0x80 || cases.size() == 1) {
            ++one;
            continue;
        }
        text += fmt::format("    if (lease.byte(at) == {}) {{ {} }}\n", one->second[0], one->first);
        one = cases.erase(one);
    }
    return text + switch_on("lease.byte(at)", cases);
}

std::string RowWriter::test(const ByteSet& bytes, std::string_view byte) {
    const auto number = static_cast<std::size_t>(std::ranges::find(sets_, bytes) - sets_.begin());
    if (number == sets_.size()) sets_.push_back(bytes);
    return fmt::format("(sets[{} + {}] & {})", number / 8 * byte_count, byte, 1U << number % 8);
}

std::string RowWriter::skip(const ByteSet& bytes) {
    constexpr std::size_t most_ranges = 5;
    std::string ranges;
    for (const ByteRange range : longest_ascii_ranges(bytes, most_ranges)) {
        ranges += fmt::format(", RangeTest::of({}, {})", range.first, range.count);
    }
    return ranges.empty() ? "at" : fmt::format("skip_run(lease.text, at, lease.limit{})", ranges);
}

std::string RowWriter::sets() const {
    if (sets_.empty()) return "";
    std::string bits((sets_.size() + 7) / 8 * byte_count, '\0');
    for (std::size_t number = 0; number < sets_.size(); ++number) {
        for (std::size_t byte = 0; byte < byte_count; ++byte) {
            char& eight = bits[number / 8 * byte_count + byte];
            eight = static_cast<char>(eight | (sets_[number][byte] ? 1 << number % 8 : 0));
        }
    }
    return fmt::format("constexpr unsigned char sets[] = {{\n{}}};\n\n", cpp_byte_list(bits));
}

}  // namespace plyx::detail
