#include "support/platform/paths.hpp"

#include <random>
#include <system_error>

namespace plyx::detail {

std::filesystem::path temporary_beside(std::filesystem::path path) {
    path += '.';
    unsigned random = std::random_device()();
    for (int i = 0; i < 6; ++i, random /= 16) path += "0123456789abcdef"[random % 16];
    return path;
}

std::filesystem::path behind_links(std::filesystem::path path) {
    for (std::error_code is_no_link;;) {
        const std::filesystem::path target = std::filesystem::read_symlink(path, is_no_link);
        if (is_no_link) return path;
        path = path.parent_path() / target;
    }
}

std::string path_from_uri(std::string path) {
#ifdef _WIN32
    if (path.size() > 2 && path[2] == ':') path.erase(0, 1);
#endif
    return path;
}

std::string path_for_uri(const std::filesystem::path& absolute) {
    const std::string path = absolute.generic_string();
    return path.starts_with('/') ? path : '/' + path;
}

}  // namespace plyx::detail
