// Tells the kind of a grammar file from its name.
#pragma once

#include <filesystem>
#include <string>

namespace plyx::detail {

// The extension in lower case. The ".in" of a template for `configure` is skipped, so that both
// "g.Y" and "g.y.in" give ".y".
std::string ending_of(const std::filesystem::path& path);
bool is_bison_file(const std::filesystem::path& path);

}  // namespace plyx::detail
