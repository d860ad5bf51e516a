// A text as patterns see it: code points, or bytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "tables/lexer_tables.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {

struct Subject {
    struct Character {
        char32_t value;
        std::size_t size;
    };

    std::string_view text;
    bool bytes = false;
    // Of a stream: nothing before this offset may be read.
    std::size_t first = 0;
    // Not null while more text may come. It is set where a result may depend on that text.
    bool* met_end = nullptr;

    void meet_end() const {
        if (met_end != nullptr) *met_end = true;
    }

    // Both give `text_edge` where there is no character.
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
        if (offset == 0) return {text_edge, 0};
        std::size_t begin = offset - 1;
        while (!bytes && begin > 0 && offset - begin < 4 && is_continuation_byte(text[begin]))
            --begin;
        const Character found = at(begin);
        return begin + found.size == offset ? found : Character{invalid_bytes, 1};
    }
};

}  // namespace plyx::detail
