// Groups the bytes that play the same part in UTF-8 and start the same classes of characters.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "tables/lexer_tables.hpp"

namespace plyx::detail {

struct ByteKind {
    // A bit each for the bytes 80 to 8F, 90 to 9F and A0 to BF.
    static constexpr unsigned any_continuation = 7;

    std::vector<std::uint32_t> classes;  // of the characters that it can start
    std::uint32_t class_if_broken = 0;   // where the bytes to come are wrong
    unsigned bytes_to_come = 0;
    unsigned next_continuations = 0;  // those that may come next
    unsigned continuation = 0;        // which one it is, if any

    friend bool operator==(const ByteKind&, const ByteKind&) = default;
};

struct ByteKinds {
    ByteKinds(const Alphabet& alphabet, bool bytes);

    std::vector<ByteKind> all;
    std::array<std::size_t, 256> of_byte{};
    std::size_t of_end = 0;  // the end of the text is a kind too
};

}  // namespace plyx::detail
