#include "support/text/line_index.hpp"

#include <algorithm>

#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// Sums in single bytes, a block at a time, which compilers turn into vector code.
template <class Predicate>
std::size_t count_bytes(std::string_view text, Predicate counts) {
    constexpr std::size_t block = TextPosition::block;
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

TextPosition TextPosition::advanced(const char* text, std::size_t target) const {
    std::string_view between(text + offset, target - offset);
    // No editor counts a BOM as a column.
    if (offset == 0 && between.starts_with(byte_order_mark))
        between.remove_prefix(byte_order_mark.size());
    TextPosition result{target, line, column};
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
    while (block_starts_.size() < block) {
        const TextPosition last = block_starts_.empty() ? first_ : block_starts_.back();
        block_starts_.push_back(last.advanced(text_.data(), last.offset + block_size));
    }
}

Position LineIndex::position(std::size_t offset) {
    const TextPosition known = known_at(std::min(offset, text_.size()));
    return {known.line, known.column};
}

}  // namespace plyx::detail
