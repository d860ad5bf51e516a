#include "scan/byte_kinds.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

ByteKind whole_character(const Alphabet& alphabet, char32_t character) {
    return {{alphabet.class_of(character)}, alphabet.class_of(character)};
}

// By table 3-7 of the Unicode standard.
ByteKind kind_of_high_byte(const Alphabet& alphabet, char32_t byte) {
    ByteKind kind = whole_character(alphabet, invalid_bytes);
    if (byte < 0xC0) kind.continuation = byte < 0x90 ? 1 : byte < 0xA0 ? 2 : 4;
    if (byte < 0xC2 || byte > 0xF4) return kind;

    kind.bytes_to_come = byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
    kind.next_continuations = byte == 0xE0   ? 4
                              : byte == 0xED ? 3
                              : byte == 0xF0 ? 6
                              : byte == 0xF4 ? 1
                                             : ByteKind::any_continuation;
    const char32_t base = (byte & 0x3FU >> kind.bytes_to_come) << 6 * kind.bytes_to_come;
    const char32_t first = byte == 0xE0 ? 0x800 : byte == 0xF0 ? 0x10000 : base;
    const char32_t last = byte == 0xED   ? 0xD7FF
                          : byte == 0xF4 ? 0x10FFFF
                                         : base + (1U << 6 * kind.bytes_to_come) - 1;
    kind.classes.clear();
    for (std::size_t run = alphabet.run_of(first), end = alphabet.run_of(last); run <= end; ++run) {
        const auto place = std::ranges::lower_bound(kind.classes, alphabet.run_classes[run]);
        if (place == kind.classes.end() || *place != alphabet.run_classes[run])
            kind.classes.insert(place, alphabet.run_classes[run]);
    }
    return kind;
}

}  // namespace

ByteKinds::ByteKinds(const Alphabet& alphabet, bool bytes) {
    const auto number_of = [&](ByteKind kind) {
        const auto number = static_cast<std::size_t>(std::ranges::find(all, kind) - all.begin());
        if (number == all.size()) all.push_back(std::move(kind));
        return number;
    };
    for (char32_t byte = 0; byte < of_byte.size(); ++byte) {
        of_byte[byte] = number_of(byte < 0x80 || bytes ? whole_character(alphabet, byte)
                                                       : kind_of_high_byte(alphabet, byte));
    }
    of_end = number_of(whole_character(alphabet, text_edge));
}

}  // namespace plyx::detail
