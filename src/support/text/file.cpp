#include "support/text/file.hpp"

#include "support/text/wording.hpp"

namespace plyx::detail {

std::string ending_of(const std::filesystem::path& path) {
    const std::string ending = in_lower_case(path.extension().string());
    return ending == ".in" ? in_lower_case(path.stem().extension().string()) : ending;
}

bool is_bison_file(const std::filesystem::path& path) {
    const std::string ending = ending_of(path);
    return ending == ".y" || ending == ".yy" || ending == ".ypp" || ending == ".yxx" ||
           ending == ".y++";
}

}  // namespace plyx::detail
