#include "platform/terminal.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace plyx::detail {

bool shows_colour(const std::ostream& out) {
    const auto setting = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value == nullptr ? "" : value);
    };
    return &out == &std::cerr && isatty(STDERR_FILENO) != 0 && setting("NO_COLOR").empty() &&
           setting("TERM") != "dumb";
}

}  // namespace plyx::detail
