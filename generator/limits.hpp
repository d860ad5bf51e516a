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
    // Memory is the only limit of an input that is streamed, as of one that is read whole.
    Options parse{.max_token_size = SIZE_MAX, .max_depth = SIZE_MAX, .max_kept_text = 0};
    ExampleOptions examples;
    std::size_t max_repeats = 1'000'000;

    // Takes "NAME=N". Throws std::invalid_argument.
    void set(std::string_view assignment);
};

// Each is that of the member in C++, which is also the name that an error gives it.
std::vector<std::string> limit_names();

}  // namespace plyx::command
