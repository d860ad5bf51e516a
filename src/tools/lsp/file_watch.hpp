// Notices changes on disk by polling, which needs nothing of the client or of the system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace plyx::detail::lsp {

// What tells two versions of a file or of a folder apart. A missing one has a stamp too.
using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
FileStamp stamp_of(const std::string& path);

class FileWatch {
public:
    // The file need not exist.
    void add(const std::string& path) { stamps_.try_emplace(path, stamp_of(path)); }
    // True if a file has changed since it was added. Then all the files are forgotten.
    bool take_change();

private:
    std::map<std::string, FileStamp> stamps_;
};

}  // namespace plyx::detail::lsp
