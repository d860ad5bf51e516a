// The coarsest classes of characters that keep an NFA's sets apart.
#pragma once

#include <cstdint>
#include <vector>

#include "regex/nfa.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

struct Classes {
    explicit Classes(const Nfa& nfa);

    bool is_in(std::uint32_t character_class, std::uint32_t set) const;

    Alphabet alphabet;
    std::vector<std::vector<std::uint32_t>> of_set;  // sorted
    // By class: the first class that no peek in that direction tells from it.
    std::vector<std::uint32_t> like_ahead;
    std::vector<std::uint32_t> like_behind;
};

}  // namespace plyx::detail
