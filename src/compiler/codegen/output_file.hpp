// Writes the files that a user asks for, and never over text that the user wrote.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/spec.hpp"

namespace plyx::detail {

struct OutputFile {
    std::filesystem::path path;
    std::string text;
    // Whether plyx wrote the text that the file has now, and so may replace it.
    bool (*is_generated)(std::string_view old_text) = nullptr;
    // Leave the file alone if it has this text already, so that what includes it is not rebuilt.
    bool keeps_its_time = false;
};

// The grammar file that `spec` was loaded from, and the files which that includes.
std::vector<std::filesystem::path> files_read_by(const Spec& spec);

// Throws FileError, before it writes anything, if an output is one of the `inputs`, is another
// output, or holds text that plyx did not write.
void write_outputs(std::span<const OutputFile> outputs,
                   std::span<const std::filesystem::path> inputs);

// Writes a file without those checks. A failure leaves the old file as it was. Throws FileError.
void replace_output(const std::filesystem::path& path, std::string_view text);

}  // namespace plyx::detail
