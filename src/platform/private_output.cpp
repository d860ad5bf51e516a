#include "platform/private_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <system_error>

namespace plyx::detail {
namespace {

void flush_standard_output() {
    std::cout.flush();
    std::fflush(stdout);
}

}  // namespace

PrivateOutput::PrivateOutput() : file_(::fdopen(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w")) {
    if (file_ == nullptr)
        throw std::system_error(errno, std::generic_category(), "standard output");
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    flush_standard_output();
}

PrivateOutput::~PrivateOutput() {
    flush_standard_output();
    ::dup2(::fileno(file_), STDOUT_FILENO);
    std::fclose(file_);
}

void PrivateOutput::write(std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), file_);
    std::fflush(file_);
}

}  // namespace plyx::detail
