#include "support/platform/terminal.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace plyx::detail {

bool shows_colour(const std::ostream& out) {
    const auto setting = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value == nullptr ? "" : value);
    };
    if (&out != &std::cerr) return false;
#ifdef _WIN32
    const bool is_terminal = _isatty(2) != 0;
#else
    const bool is_terminal = isatty(STDERR_FILENO) != 0;
#endif
    return is_terminal && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

}  // namespace plyx::detail
