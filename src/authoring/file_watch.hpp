// Tells when files change, by looking at them whenever it is asked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <utility>

namespace plyx::detail::lsp {

class FileWatch {
public:
    // The file need not exist.
    void add(const std::string& path) { stamps_.try_emplace(path, stamp_of(path)); }

    // If one has changed since it was added, all are forgotten.
    bool take_change() {
        for (const auto& [path, stamp] : stamps_) {
            if (stamp_of(path) == stamp) continue;
            stamps_.clear();
            return true;
        }
        return false;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp_of(const std::string& path) {
        std::error_code is_missing;
        return {std::filesystem::last_write_time(path, is_missing),
                std::filesystem::file_size(path, is_missing)};
    }

    std::map<std::string, Stamp> stamps_;
};

}  // namespace plyx::detail::lsp
