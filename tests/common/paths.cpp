#include "common/paths.hpp"

namespace plyx::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(PLYX_SOURCE_DIR) / relative;
}

std::filesystem::path program_path(std::string_view name) {
    return std::filesystem::path(PLYX_BINARY_DIR) / "bin" / name;
}

std::filesystem::path shared_path(std::string_view relative) {
    return source_path("../shared") / relative;
}

bool has_shared_data() {
    return std::filesystem::is_directory(shared_path("grammars"));
}

}  // namespace plyx::test
