#include "support/platform/reading.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>

#if __has_include(<ext/stdio_sync_filebuf.h>)
#include <ext/stdio_sync_filebuf.h>
#endif

namespace plyx::detail {

// By default std::cin has no buffer of its own, and would report a byte at a time. With glibc we
// can look into the buffer of `stdin`, through which it reads.
std::size_t ready_bytes(std::streambuf& buffer) {
#if defined(__GLIBC__) && defined(__GLIBCXX__)
    if (auto* through_stdio = dynamic_cast<__gnu_cxx::stdio_sync_filebuf<char>*>(&buffer)) {
        const std::FILE* file = through_stdio->file();
        return static_cast<std::size_t>(file->_IO_read_end - file->_IO_read_ptr);
    }
#endif
    return static_cast<std::size_t>(std::max<std::streamsize>(buffer.in_avail(), 0));
}

// `badbit` is not enough: std::cin never sets it while it reads through `stdin`, and under libc++
// a file does not set it either.
std::error_code read_failure(const std::istream& in) {
    const int cause = errno;
    const bool is_file = dynamic_cast<const std::filebuf*>(in.rdbuf()) != nullptr;
    const bool has_failed = in.bad() || (is_file && cause != 0 && cause != EINTR) ||
                            (in.rdbuf() == std::cin.rdbuf() && std::ferror(stdin) != 0);
    if (!has_failed) return {};
    return {cause != 0 ? cause : EIO, std::generic_category()};
}

}  // namespace plyx::detail
