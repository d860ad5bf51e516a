// The text that patterns are matched against, read as code points or, under the flag `bytes`, as
// bytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "model/tables/lexer_tables.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {

struct Subject {
    struct Character {
        char32_t value;
        std::size_t size;
    };

    std::string_view text;
    bool bytes = false;
    // A stream has discarded its text before this offset, so none of that may be read.
    std::size_t first = 0;
    // While a stream may bring more text, this points to a flag. A match sets the flag if it reads
    // up to the present end, since its result may then change.
    bool* met_end = nullptr;
    // Where the text starts for patterns. That is after the BOM, if one is skipped.
    std::size_t start = 0;

    void meet_end() const {
        if (met_end != nullptr) *met_end = true;
    }

    // The character that starts at `offset`, and the one that ends there. Both functions give
    // `text_edge` at the ends of the text.
    Character at(std::size_t offset) const {
        if (offset == text.size()) return {text_edge, 0};
        const auto byte = static_cast<unsigned char>(text[offset]);
        if (byte == '\n' && offset + 1 == text.size()) return {final_newline, 1};
        if (byte < 0x80 || bytes) return {byte, 1};
        std::size_t end = offset;
        const auto decoded = next_code_point(text, end);
        return decoded ? Character{*decoded, end - offset} : Character{invalid_bytes, 1};
    }

    Character before(std::size_t offset) const {
        if (offset <= start) return {text_edge, 0};
        std::size_t begin = offset - 1;
        while (!bytes && begin > 0 && offset - begin < 4 && is_continuation_byte(text[begin]))
            --begin;
        const Character found = at(begin);
        return begin + found.size == offset ? found : Character{invalid_bytes, 1};
    }
};

}  // namespace plyx::detail
