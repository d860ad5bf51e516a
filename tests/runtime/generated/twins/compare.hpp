// Runs one text through a generated parser and through the tables.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace generated_test {

// All that a user can observe: values, trees, diagnostics, and the order of actions and callbacks.
struct Observations {
    std::string on_tables;
    std::string generated;
};

// `number` is an index into `languages()`.
Observations observe_twins(std::size_t number, std::string_view text);

}  // namespace generated_test
