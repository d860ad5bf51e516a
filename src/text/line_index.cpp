#include "text/line_index.hpp"

#include <algorithm>

#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

// Sums in single bytes, a block at a time, which compilers turn into vector code.
template <class Predicate>
std::size_t count_bytes(std::string_view text, Predicate counts) {
    constexpr std::size_t block = Mark::block;
    std::size_t total = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t sum = 0;
        for (std::size_t i = 0; i < block; ++i) sum += counts(text[i]);
        total += sum;
    }
    for (const char byte : text) total += counts(byte);
    return total;
}

}  // namespace

Mark Mark::advanced(const char* text, std::size_t target) const {
    std::string_view between(text + offset, target - offset);
    Mark result{target, line, column};
    if (const auto breaks = count_bytes(between, [](char byte) { return byte == '\n'; })) {
        result.line += breaks;
        result.column = 1;
        between.remove_prefix(between.rfind('\n') + 1);
    }
    result.column += count_bytes(between, [](char byte) { return !is_continuation_byte(byte); });
    return result;
}

Diagnostic text_too_long(std::string file) {
    return {.code = "limit",
            .message = "the text is longer than the limit of 4 GiB",
            .file = std::move(file)};
}

void LineIndex::extend(std::size_t block) {
    while (marks_.size() < block) {
        const Mark last = marks_.empty() ? first_ : marks_.back();
        marks_.push_back(last.advanced(text_.data(), last.offset + block_size));
    }
}

Position LineIndex::position(std::size_t offset) {
    const Mark mark = mark_at(std::min(offset, text_.size()));
    return {mark.line, mark.column};
}

}  // namespace plyx::detail
