#include "text/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>

#include "plyx/diagnostic.hpp"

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

bool is_bison_file(const std::filesystem::path& path) {
    const std::filesystem::path extension = path.extension();
    return extension == ".y" || extension == ".yy" || extension == ".Y" || extension == ".YY";
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes,
                             std::filesystem::perms permissions) {
    const auto last_error = [] { return std::error_code(errno, std::generic_category()); };
    std::string temporary;
    int file = -1;
    do {
        temporary = fmt::format("{}.{:06x}", path.string(), std::random_device()() & 0xFFFFFF);
        file = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      static_cast<mode_t>(permissions));
    } while (file < 0 && errno == EEXIST);
    if (file < 0) return last_error();
    std::error_code error;
    if (!write_all(file, bytes)) error = last_error();
    if (::close(file) != 0 && !error) error = last_error();
    if (!error && std::rename(temporary.c_str(), path.c_str()) != 0) error = last_error();
    if (error) ::unlink(temporary.c_str());
    return error;
}

void write_output(const std::filesystem::path& path, std::string_view text) {
    namespace fs = std::filesystem;
    // An old file keeps its permissions, and a link to it stays a link.
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
    error = replace_file(target, text, fs::exists(old) ? old.permissions() : fs::perms{0666});
    if (!error) return;
    throw FileError({{.code = "file",
                      .message = "cannot write the file: " + error.message(),
                      .file = path.string()}});
}

}  // namespace plyx::detail
