// What the two programs of the contest with ANTLR share. Their input is several documents with a
// NUL between them, and each document gets a tree of its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "harness.hpp"

namespace bench {

// `parse(document, hash)` builds a tree and frees it. In the first pass only, `hash` is not null,
// and gets each node of the tree: 0 for a token, or else one more than the number of its children.
template <class Parse>
int measure_documents(std::string_view input, Parse parse) {
    bool is_first = true;
    return measure([&] {
        std::uint64_t hash = 0;
        for (std::size_t begin = 0, end = 0; begin < input.size(); begin = end + 1) {
            end = std::min(input.find('\0', begin), input.size());
            parse(input.substr(begin, end - begin), is_first ? &hash : nullptr);
        }
        is_first = false;
        return hash;
    });
}

}  // namespace bench
