#include "tools/lsp/workspace.hpp"

#include <cctype>
#include <charconv>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "support/platform/paths.hpp"

namespace plyx::detail::lsp {
namespace {

namespace fs = std::filesystem;

// Returns the part of `path` below `folder`, if it lies there.
std::optional<fs::path> part_below(const fs::path& folder, const fs::path& path) {
    fs::path rest = path.lexically_relative(folder);
    if (rest.empty() || *rest.begin() == "..") return std::nullopt;
    return rest;
}

// An editor takes two paths of one file for two documents, and may refuse an edit outside its
// workspace. So a file is named through the workspace's folders, even if those are symbolic links.
std::string client_path(const std::string& path, const std::vector<std::string>& folders) {
    const std::string identity = identity_of(path);
    fs::path spelled = fs::absolute(path).lexically_normal();
    // Dropping a `..` that follows a link leads to another file.
    if (identity_of(spelled.string()) != identity) spelled = identity;
    for (const std::string& folder : folders) {
        if (part_below(folder, spelled)) return spelled.string();
    }
    for (const std::string& folder : folders) {
        if (const auto rest = part_below(identity_of(folder), identity))
            return (folder / *rest).string();
    }
    return spelled.string();
}

// An editor does not count a file's BOM in its positions, so the text is taken without it.
SharedText read_text(const std::string& path, std::string uri, Encoding encoding) {
    const Source file = Source::read(path);
    return std::make_shared<const Text>(std::move(uri), std::string(file.text()), encoding);
}

// Reading a pipe or a device could block the server, so only regular files are tried.
SharedText try_to_read(const std::string& path, std::string uri, Encoding encoding) {
    std::error_code error;
    try {
        return fs::is_regular_file(path, error) ? read_text(path, std::move(uri), encoding)
                                                : nullptr;
    } catch (const FileError&) {
        return nullptr;
    }
}

}  // namespace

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
    return path_from_uri(std::move(path));
}

std::string uri_of(const std::string& path) {
    std::string uri = "file://";
    for (const char character : path_for_uri(fs::absolute(path).lexically_normal())) {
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

std::string identity_of(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(path, error);
    return error ? path : canonical.string();
}

SharedText Workspace::text_at_uri(const std::string& uri) const {
    if (const auto found = open.find(uri); found != open.end()) return found->second;
    const std::optional<std::string> path = path_of(uri);
    return path ? try_to_read(*path, uri, encoding) : nullptr;
}

SharedText Workspace::text_at_path(const std::string& path) const {
    if (path.empty()) return nullptr;
    const std::string identity = identity_of(path);
    for (const auto& [uri, text] : open) {
        if (identity_of(text->source().name()) == identity) return text;
    }
    return try_to_read(path, uri_of(client_path(path, folders)), encoding);
}

SharedText Workspace::read(const std::string& path) const {
    return read_text(path, uri_of(client_path(path, folders)), encoding);
}

}  // namespace plyx::detail::lsp
