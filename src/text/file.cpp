#include "text/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace plyx::detail {
namespace {

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes,
                             std::filesystem::perms permissions) {
    const auto last_error = [] { return std::error_code(errno, std::generic_category()); };
    std::string temporary = path.string() + ".XXXXXX";
    const int file = ::mkostemp(temporary.data(), O_CLOEXEC);
    if (file < 0) return last_error();
    std::error_code error;
    if (!write_all(file, bytes) || ::fchmod(file, static_cast<mode_t>(permissions)) != 0)
        error = last_error();
    if (::close(file) != 0 && !error) error = last_error();
    if (!error && std::rename(temporary.c_str(), path.c_str()) != 0) error = last_error();
    if (error) ::unlink(temporary.c_str());
    return error;
}

}  // namespace plyx::detail
