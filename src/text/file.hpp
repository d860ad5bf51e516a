// The kinds of files.
#pragma once

#include <filesystem>

namespace plyx::detail {

bool is_bison_file(const std::filesystem::path& path);

}  // namespace plyx::detail
