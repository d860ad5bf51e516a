// writing.hpp for POSIX systems.
#ifndef _WIN32

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>

#include "support/platform/paths.hpp"
#include "support/platform/writing.hpp"

namespace plyx::detail {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_and_close(int file, std::string_view bytes) {
    std::error_code error;
    while (!bytes.empty() && !error) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) error = last_error();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    if (::close(file) != 0 && !error) error = last_error();
    return error;
}

// A write past this limit would end the process with SIGXFSZ.
bool is_past_size_limit(std::size_t size) {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
           size > limit.rlim_cur;
}

// If no `mode` is given, the umask decides the file's permissions.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes,
                             std::optional<mode_t> mode) {
    if (is_past_size_limit(bytes.size())) return std::make_error_code(std::errc::file_too_large);
    std::filesystem::path temporary;
    int file = -1;
    do {
        temporary = temporary_beside(path);
        file =
            ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode.value_or(0666));
    } while (file < 0 && errno == EEXIST);
    if (file < 0) return last_error();
    // Some file systems have no modes.
    if (mode) static_cast<void>(::fchmod(file, *mode));
    std::error_code error = write_and_close(file, bytes);
    if (!error && std::rename(temporary.c_str(), path.c_str()) != 0) error = last_error();
    if (error) ::unlink(temporary.c_str());
    return error;
}

}  // namespace

std::error_code replace_private_file(const std::filesystem::path& path, std::string_view bytes) {
    return replace_file(path, bytes, 0600);
}

std::error_code write_named_file(const std::filesystem::path& path, std::string_view bytes) {
    struct stat old {};
    if (::stat(path.c_str(), &old) != 0) {
        return errno == ENOENT ? replace_file(behind_links(path), bytes, std::nullopt)
                               : last_error();
    }
    if (S_ISREG(old.st_mode)) return replace_file(behind_links(path), bytes, old.st_mode & 0777);
    const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return file < 0 ? last_error() : write_and_close(file, bytes);
}

void make_private_directories(const std::filesystem::path& path) {
    if (::mkdir(path.c_str(), 0700) == 0 || errno != ENOENT || !path.has_relative_path()) return;
    make_private_directories(path.parent_path());
    ::mkdir(path.c_str(), 0700);
}

}  // namespace plyx::detail

#endif
