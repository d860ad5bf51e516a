// The scanner of the hand-written Lua parser, made to be as fast as it can be. It looks at sixteen
// bytes at once with SSE2, and checks neither numerals nor escapes. NULs must pad its text.
#pragma once

#include <emmintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace hand_lua {

// A token of one byte is that byte. The keywords are in the order of `keywords`.
// clang-format off
enum Kind : std::uint32_t {
    end_of_text = 0, name = 128, number, string,
    and_, break_, do_, else_, elseif, end, false_, for_, function, goto_, if_, in, local, nil, not_,
    or_, repeat, return_, then, true_, until, while_,
    equal, not_equal, less_equal, greater_equal, shift_left, shift_right, floor_divide, concat, dots,
    label,
};
constexpr std::array<std::string_view, 22> keywords{
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while"};
// clang-format on

// A perfect hash of the keywords, each of which is read as one number.
struct KeywordTable {
    std::array<std::uint64_t, 64> texts{};
    std::array<std::uint8_t, 64> kinds{};
    std::array<std::uint64_t, 17> masks{};  // by the size of a word; 0 if no keyword is so long
    std::uint64_t factor = 0;

    constexpr KeywordTable() {
        while (!try_factor()) factor = factor * 6364136223846793005U + 1442695040888963407U;
        for (std::size_t size = 1; size <= 8; ++size) masks[size] = ~0ULL >> (64 - 8 * size);
    }
    constexpr std::size_t cell(std::uint64_t text) const { return text * factor >> 58; }
    constexpr bool try_factor() {
        texts.fill('?');
        for (std::size_t i = 0; i < keywords.size(); ++i) {
            std::uint64_t text = 0;
            for (std::size_t j = 0; j < keywords[i].size(); ++j)
                text |= static_cast<std::uint64_t>(keywords[i][j]) << 8 * j;
            if (texts[cell(text)] != '?') return false;
            texts[cell(text)] = text;
            kinds[cell(text)] = static_cast<std::uint8_t>(and_ + i);
        }
        return true;
    }
};
constexpr KeywordTable keyword_table;

// A `single` byte is a whole token.
enum ByteClass : std::uint8_t { letter = 1, digit = 2, blank = 4, single = 8 };
constexpr std::array<std::uint8_t, 256> classes = [] {
    std::array<std::uint8_t, 256> all{};
    for (std::size_t c = 'a'; c <= 'z'; ++c) all[c] = all[c - 'a' + 'A'] = letter;
    all['_'] = letter;
    for (std::size_t c = '0'; c <= '9'; ++c) all[c] = digit;
    for (const char c : std::string_view(" \t\n\v\f\r")) all[c] = blank;
    for (const char c : std::string_view("(){}],;+*%^#&|")) all[c] = single;
    return all;
}();

using Cursor = const unsigned char*;

// Tests on the sixteen bytes at a cursor.
struct Block {
    [[gnu::always_inline]] explicit Block(Cursor at)
        : bytes(_mm_loadu_si128(reinterpret_cast<const __m128i*>(at))) {}

    [[gnu::always_inline]] __m128i is(int byte) const {
        return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(static_cast<char>(byte)));
    }
    [[gnu::always_inline]] static __m128i within(__m128i bytes, int first, int count) {
        return _mm_cmpgt_epi8(_mm_set1_epi8(static_cast<char>(0x80 + count)),
                              _mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(0x80 - first))));
    }
    [[gnu::always_inline]] __m128i is_blank() const { return within(bytes, '\t', 5) | is(' '); }
    [[gnu::always_inline]] __m128i is_alphanumeric() const {
        return within(bytes | _mm_set1_epi8(0x20), 'a', 26) | within(bytes, '0', 10);
    }
    [[gnu::always_inline]] static std::size_t count_leading(__m128i passed) {
        return static_cast<unsigned>(__builtin_ctz(_mm_movemask_epi8(passed) + 1));
    }

    __m128i bytes;
};

class Scanner {
public:
    static constexpr std::size_t padding = 64;

    explicit Scanner(std::string_view text)
        : at_(reinterpret_cast<Cursor>(text.data())), begin_(at_), end_(at_ + text.size()) {}

    std::uint32_t token() const { return token_; }
    std::size_t token_size() const { return static_cast<std::size_t>(at_ - begin_); }
    [[noreturn, gnu::cold]] static void fail() { throw std::runtime_error("this is not Lua"); }

    [[gnu::noinline]] void next() {
        Cursor at = at_;
        if (*at == ' ') {
            ++at;
            asm("");  // This keeps the branch, which is faster than a conditional move.
        }
        for (;;) {
            const std::uint32_t byte = *at;
            const std::uint32_t byte_class = classes[byte];
            begin_ = at;
            if ((byte_class & letter) != 0) return read_word(at);
            if ((byte_class & single) != 0) return take(byte, at + 1);
            if ((byte_class & blank) != 0) {
                at += Block::count_leading(Block(at).is_blank());
                continue;
            }
            switch (byte) {
                case '-':
                    if (at[1] != '-') return take(byte, at + 1);
                    at = end_of_comment(at + 2);
                    continue;
                case '"':
                case '\'':
                    return read_string(at + 1, byte);
                case '[':
                    if (at[1] == '[' || at[1] == '=') {
                        if (const Cursor after = end_of_long_bracket(at))
                            return take(string, after);
                    }
                    return take(byte, at + 1);
                case '=':
                    return at[1] == '=' ? take(equal, at + 2) : take(byte, at + 1);
                case '~':
                    return at[1] == '=' ? take(not_equal, at + 2) : take(byte, at + 1);
                case '<':
                    if (at[1] == '=') return take(less_equal, at + 2);
                    return at[1] == '<' ? take(shift_left, at + 2) : take(byte, at + 1);
                case '>':
                    if (at[1] == '=') return take(greater_equal, at + 2);
                    return at[1] == '>' ? take(shift_right, at + 2) : take(byte, at + 1);
                case '/':
                    return at[1] == '/' ? take(floor_divide, at + 2) : take(byte, at + 1);
                case ':':
                    return at[1] == ':' ? take(label, at + 2) : take(byte, at + 1);
                case '.':
                    if (at[1] == '.')
                        return at[2] == '.' ? take(dots, at + 3) : take(concat, at + 2);
                    return (classes[at[1]] & digit) == 0 ? take(byte, at + 1) : read_number(at);
                case '0':
                case '1':
                case '2':
                case '3':
                case '4':
                case '5':
                case '6':
                case '7':
                case '8':
                case '9':
                    return read_number(at);
                default:
                    if (at != end_) fail();
                    return take(end_of_text, at);
            }
        }
    }

private:
    [[gnu::always_inline]] void take(std::uint32_t kind, Cursor after) {
        token_ = kind;
        at_ = after;
    }

    [[gnu::always_inline]] void read_word(Cursor at) {
        const Block block(at);
        const std::size_t size = Block::count_leading(block.is_alphanumeric() | block.is('_'));
        if (size == 16) [[unlikely]] {
            for (at += 16; (classes[*at] & (letter | digit)) != 0;) ++at;
            return take(name, at);
        }
        std::uint64_t text = 0;
        std::memcpy(&text, at, sizeof text);
        text &= keyword_table.masks[size];
        const std::size_t cell = keyword_table.cell(text);
        const std::uint32_t keyword = keyword_table.kinds[cell];
        take(keyword_table.texts[cell] == text ? keyword : name, at + size);
    }

    [[gnu::always_inline]] void read_number(Cursor at) {
        for (;;) {
            const Block block(at);
            const std::size_t size = Block::count_leading(block.is_alphanumeric() | block.is('.'));
            at += size;
            if (size == 16) continue;
            const bool has_sign = *at == '-' || *at == '+';
            if (!has_sign || ((at[-1] | 0x20) != 'e' && (at[-1] | 0x20) != 'p'))
                return take(number, at);
            ++at;
        }
    }

    [[gnu::always_inline]] void read_string(Cursor at, std::uint32_t quote) {
        for (;;) {
            at = find(at, static_cast<int>(quote), '\\', '\n');
            if (*at == quote) return take(string, at + 1);
            if (*at == '\n') fail();
            at += 2;
            if (at[-1] != 'z') continue;
            while ((classes[*at] & blank) != 0) ++at;
        }
    }

    [[gnu::always_inline]] Cursor end_of_comment(Cursor at) const {
        const Cursor after = *at == '[' ? end_of_long_bracket(at) : nullptr;
        return after != nullptr ? after : find(at, '\n', '\0');
    }

    // Returns null if the `[` at the cursor opens no long bracket.
    Cursor end_of_long_bracket(Cursor opening) const {
        Cursor at = opening + 1;
        while (*at == '=') ++at;
        if (*at != '[') return nullptr;
        const std::ptrdiff_t level = at - opening - 1;
        for (++at;;) {
            at = find(at, ']') + 1;
            Cursor after_signs = at;
            while (*after_signs == '=') ++after_signs;
            if (after_signs - at == level && *after_signs == ']') return after_signs + 1;
        }
    }

    template <class... Byte>
    [[gnu::always_inline]] Cursor find(Cursor at, Byte... wanted) const {
        for (;; at += 16) {
            if (at > end_) [[unlikely]] {
                fail();
            }
            const Block block(at);
            if (const int found = _mm_movemask_epi8((block.is(wanted) | ...)))
                return at + __builtin_ctz(found);
        }
    }

    Cursor at_;  // the end of the current token
    Cursor begin_;
    Cursor end_;
    std::uint32_t token_ = end_of_text;
};

}  // namespace hand_lua
