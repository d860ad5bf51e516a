// The option `--limit NAME=N`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/report.hpp"

namespace plyx::command {

struct Limits {
    BuildLimits build;
    // The limits on streams are lifted, so that `--quiet` accepts every input that a tree does.
    Options parse{.max_token_size = SIZE_MAX, .max_depth = SIZE_MAX, .max_kept_text = 0};
    ExampleOptions examples;
    std::size_t max_repeats = 1'000'000;

    // Takes "NAME=N". Throws std::invalid_argument.
    void set(std::string_view assignment);
};

// The names that `--limit` takes. Each is the name of the option in C++, which errors use too.
std::vector<std::string> limit_names();

}  // namespace plyx::command
