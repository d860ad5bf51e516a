// Writes whole files.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace plyx::detail {

// Writes a temporary file beside `path` and renames it, so that nobody ever sees half a file and a
// failure leaves the old one. The temporary's name is that of `path`, a dot and six characters.
std::error_code replace_private_file(const std::filesystem::path& path, std::string_view bytes);

// Replaces a file that a user named, in the same way. An old file keeps its permissions, a link
// stays a link, and a pipe or a device is written to.
std::error_code write_named_file(const std::filesystem::path& path, std::string_view bytes);

// Makes those of the directories on the way to `path` that are missing, for their owner alone.
void make_private_directories(const std::filesystem::path& path);

}  // namespace plyx::detail
