#include "tools/lsp/file_watch.hpp"

#include <algorithm>
#include <system_error>

namespace plyx::detail::lsp {

FileStamp stamp_of(const std::string& path) {
    std::error_code is_missing;
    return {std::filesystem::last_write_time(path, is_missing),
            std::filesystem::file_size(path, is_missing)};
}

bool FileWatch::take_change() {
    const auto is_same = [](const auto& file) { return stamp_of(file.first) == file.second; };
    if (std::ranges::all_of(stamps_, is_same)) return false;
    stamps_.clear();
    return true;
}

}  // namespace plyx::detail::lsp
