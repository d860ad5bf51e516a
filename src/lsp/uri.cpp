#include "lsp/uri.hpp"

#include <cctype>
#include <charconv>
#include <filesystem>

namespace plyx::detail::lsp {

std::optional<std::string> path_of(std::string_view uri) {
    if (!uri.starts_with("file:/")) return std::nullopt;
    uri.remove_prefix(uri.starts_with("file://localhost/") ? 16
                      : uri.starts_with("file:///")        ? 7
                                                           : 5);
    if (uri.starts_with("//")) return std::nullopt;
    std::string path;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* const digits = uri.data() + i + 1;
        unsigned char byte = 0;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : uri[i];
        if (is_escape) i += 2;
    }
    return path;
}

std::string uri_of(const std::string& path) {
    std::string uri = "file://";
    for (const char character : std::filesystem::absolute(path).lexically_normal().string()) {
        const auto byte = static_cast<unsigned char>(character);
        const bool is_safe = (byte < 0x80 && std::isalnum(byte) != 0) ||
                             std::string_view("/-._~").find(character) != std::string_view::npos;
        if (is_safe) {
            uri += character;
        } else {
            uri += {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
        }
    }
    return uri;
}

}  // namespace plyx::detail::lsp
