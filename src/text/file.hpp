// Whole files, as bytes.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace plyx::detail {

bool is_bison_file(const std::filesystem::path& path);

// Writes a temporary file beside `path` and renames it, so that nobody ever sees half a file and a
// failure leaves the old one. The temporary's name is that of `path`, a dot and six characters.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes,
                             std::filesystem::perms permissions);

// The same for a file that a user asked for. Throws FileError.
void write_output(const std::filesystem::path& path, std::string_view text);

}  // namespace plyx::detail
