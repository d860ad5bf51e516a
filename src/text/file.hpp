// The kinds of files.
#pragma once

#include <filesystem>
#include <string>

namespace plyx::detail {

// Such as ".y": in lower case, and without the ".in" of a file for `configure`.
std::string ending_of(const std::filesystem::path& path);
bool is_bison_file(const std::filesystem::path& path);

}  // namespace plyx::detail
