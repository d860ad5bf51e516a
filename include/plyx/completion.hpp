// What could be typed at one place of an input.
#pragma once

#include <string>
#include <vector>

#include "plyx/span.hpp"

namespace plyx {

struct Completion {
    // Those that can come in place of the word. `$end` is last, where the input may end there.
    std::vector<std::string> terminals = {};
    // The word that has been begun, up to the place. It is empty if there is none.
    Span span = {};
    // The rules that are open, innermost first. The last is the start symbol.
    std::vector<std::string> rules = {};
};

}  // namespace plyx
