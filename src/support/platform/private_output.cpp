#include "support/platform/private_output.hpp"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <iostream>
#include <system_error>

namespace plyx::detail {
namespace {

void flush_standard_output() {
    std::cout.flush();
    std::fflush(stdout);
}

#ifdef _WIN32
// A protocol counts bytes, so neither its input nor its output may have line ends translated.
std::FILE* duplicate_standard_output() {
    const int copy = _dup(_fileno(stdout));
    if (copy < 0) return nullptr;
    _setmode(copy, _O_BINARY);
    _setmode(_fileno(stdin), _O_BINARY);
    return _fdopen(copy, "wb");
}

void send_standard_output_to(std::FILE* file) {
    _dup2(_fileno(file), _fileno(stdout));
}
#else
std::FILE* duplicate_standard_output() {
    return ::fdopen(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
}

void send_standard_output_to(std::FILE* file) {
    ::dup2(fileno(file), STDOUT_FILENO);
}
#endif

}  // namespace

PrivateOutput::PrivateOutput() : file_(duplicate_standard_output()) {
    if (file_ == nullptr)
        throw std::system_error(errno, std::generic_category(), "standard output");
    send_standard_output_to(stderr);
    flush_standard_output();
}

PrivateOutput::~PrivateOutput() {
    flush_standard_output();
    send_standard_output_to(file_);
    std::fclose(file_);
}

void PrivateOutput::write(std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), file_);
    std::fflush(file_);
}

}  // namespace plyx::detail
