// Places in a text.
#pragma once

#include <cstddef>

namespace plyx {

// The bytes from `begin` up to `end`, counted from 0.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
    friend bool operator==(const Span&, const Span&) = default;
};

// A line and a column, both counted from 1; the column counts code points.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;

    friend bool operator==(const Position&, const Position&) = default;
};

}  // namespace plyx
