// Writes a file that a user asked for.
#pragma once

#include <filesystem>
#include <string_view>

namespace plyx::detail {

// A failure leaves the old file as it was. Throws FileError.
void write_output(const std::filesystem::path& path, std::string_view text);

}  // namespace plyx::detail
