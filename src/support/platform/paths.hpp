// What a path means to the system.
#pragma once

#include <filesystem>
#include <string>

namespace plyx::detail {

// The path, with a dot and six random characters after it.
std::filesystem::path temporary_beside(std::filesystem::path path);

// Follows symbolic links to the path of the file itself, which need not exist. The links must not
// form a loop.
std::filesystem::path behind_links(std::filesystem::path path);

// The path in a `file:` URI always starts with a slash, so Windows's `c:\a` is `/c:/a` there.
std::string path_from_uri(std::string path);
std::string path_for_uri(const std::filesystem::path& absolute);

}  // namespace plyx::detail
