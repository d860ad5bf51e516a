#include "text/file.hpp"

namespace plyx::detail {

bool is_bison_file(const std::filesystem::path& path) {
    const std::filesystem::path extension = path.extension();
    return extension == ".y" || extension == ".yy" || extension == ".Y" || extension == ".YY";
}

}  // namespace plyx::detail
