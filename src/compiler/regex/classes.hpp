// Alphabet compression: groups characters into the fewest classes such that every set in the NFA is
// a union of classes. With the sets [a-z] and [0-9a-f], the classes are a-f, g-z, 0-9 and all the
// rest.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/regex/nfa.hpp"
#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

struct Classes {
    explicit Classes(const Nfa& nfa);

    bool is_in(std::uint32_t character_class, std::uint32_t set) const;

    Alphabet alphabet;
    std::vector<std::vector<std::uint32_t>> of_set;  // the sorted classes of each set of the NFA
    // For each class, the lowest class that every lookahead (or lookbehind) treats in the same way.
    // The subset construction then has to consider only one of them.
    std::vector<std::uint32_t> like_ahead;
    std::vector<std::uint32_t> like_behind;
};

}  // namespace plyx::detail
