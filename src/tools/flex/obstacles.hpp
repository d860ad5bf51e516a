// The parts of flex's interface that a `.plyx` file has no counterpart for.
#pragma once

#include <string_view>
#include <vector>

#include "tools/flex/c_tokens.hpp"

namespace plyx::detail::flex {

struct Obstacle {
    enum class Kind {
        tokens,  // the scanner's tokens depend on it
        buffer,  // it switches to another input
        output,  // it only prints
    };

    std::string_view word;  // as the file has it
    std::string_view advice;
    Kind kind = Kind::tokens;

    bool changes_tokens() const { return kind != Kind::output; }
    bool operator==(const Obstacle&) const = default;
};

// Whether flex gives the word a meaning that is listed here.
bool is_flex_word(std::string_view word);
// Returns the first use in the code of each kind of word.
std::vector<Obstacle> obstacles_in(CSpan code);

}  // namespace plyx::detail::flex
