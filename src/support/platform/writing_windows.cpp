// writing.hpp for Windows, where a new file takes its permissions from its folder.
#ifdef _WIN32

#include <cerrno>
#include <fstream>

#include "support/platform/paths.hpp"
#include "support/platform/writing.hpp"

namespace plyx::detail {
namespace {

std::error_code write_bytes(const std::filesystem::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (file) return {};
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

}  // namespace

std::error_code replace_private_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path temporary = temporary_beside(path);
    std::error_code error = write_bytes(temporary, bytes);
    if (!error) std::filesystem::rename(temporary, path, error);
    if (std::error_code ignored; error) std::filesystem::remove(temporary, ignored);
    return error;
}

std::error_code write_named_file(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code is_missing;
    const std::filesystem::file_status old = std::filesystem::status(path, is_missing);
    if (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old))
        return write_bytes(path, bytes);
    return replace_private_file(behind_links(path), bytes);
}

void make_private_directories(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::create_directories(path, ignored);
}

}  // namespace plyx::detail

#endif
