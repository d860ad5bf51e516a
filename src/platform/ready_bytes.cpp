#include "platform/ready_bytes.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

#if __has_include(<ext/stdio_sync_filebuf.h>)
#include <ext/stdio_sync_filebuf.h>
#endif

namespace plyx::detail {

// By default std::cin has no buffer but that of `stdin`, and would give a byte at a time.
std::size_t ready_bytes(std::streambuf& buffer) {
#if defined(__GLIBC__) && defined(__GLIBCXX__)
    if (auto* through_stdio = dynamic_cast<__gnu_cxx::stdio_sync_filebuf<char>*>(&buffer)) {
        const std::FILE* file = through_stdio->file();
        return static_cast<std::size_t>(file->_IO_read_end - file->_IO_read_ptr);
    }
#endif
    return static_cast<std::size_t>(std::max<std::streamsize>(buffer.in_avail(), 0));
}

}  // namespace plyx::detail
