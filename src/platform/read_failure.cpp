#include "platform/read_failure.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>

namespace plyx::detail {

// std::cin sets no `badbit` while it reads through `stdin`, and under libc++ neither does a file.
std::error_code read_failure(const std::istream& in) {
    const int cause = errno;
    const bool is_file = dynamic_cast<const std::filebuf*>(in.rdbuf()) != nullptr;
    const bool has_failed = in.bad() || (is_file && cause != 0 && cause != EINTR) ||
                            (in.rdbuf() == std::cin.rdbuf() && std::ferror(stdin) != 0);
    if (!has_failed) return {};
    return {cause != 0 ? cause : EIO, std::generic_category()};
}

}  // namespace plyx::detail
