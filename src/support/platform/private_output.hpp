// Standard output, kept for one writer. This needs POSIX, and is no part of the runtime.
#pragma once

#include <cstdio>
#include <string_view>

namespace plyx::detail {

// While it lives, whatever else the program prints to standard output goes to standard error.
class PrivateOutput {
public:
    // Throws std::system_error.
    PrivateOutput();
    PrivateOutput(const PrivateOutput&) = delete;
    PrivateOutput& operator=(const PrivateOutput&) = delete;
    ~PrivateOutput();

    // Writes to the real standard output, and flushes it.
    void write(std::string_view bytes);

private:
    std::FILE* file_;
};

}  // namespace plyx::detail
