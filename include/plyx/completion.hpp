// What could be typed at one place of an input.
#pragma once

#include <string>
#include <vector>

#include "plyx/span.hpp"

namespace plyx {

struct Completion {
    // The terminals that can come in place of `span`. `$end` is last, if the input may end there.
    std::vector<std::string> terminals = {};
    // The word that has been begun, up to the cursor; empty if there is none. For a keyword such as
    // 'sort-by' or 'group by', it is all that has been typed of that keyword.
    Span span = {};
    // The rules that are open, innermost first. The last is the start symbol.
    std::vector<std::string> rules = {};
    // The rules that can begin in place of `span`, sorted.
    std::vector<std::string> starting = {};
    // The children that can begin there, sorted. Each is written NODE.LABEL, as in `%refer`.
    std::vector<std::string> labels = {};
    // Other readings of the text before the cursor, with shorter spans. After `group `, the user
    // may be in the middle of 'group by', or may have finished 'group'.
    std::vector<Completion> others = {};
};

}  // namespace plyx
