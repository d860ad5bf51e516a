#include "emit/output_file.hpp"

#include "platform/writing.hpp"
#include "plyx/diagnostic.hpp"

namespace plyx::detail {

void write_output(const std::filesystem::path& path, std::string_view text) {
    const std::error_code error = write_named_file(path, text);
    if (!error) return;
    throw FileError({{.code = "file",
                      .message = "cannot write the file: " + error.message(),
                      .file = path.string()}});
}

}  // namespace plyx::detail
