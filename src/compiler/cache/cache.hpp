// The cache of tables on disk, with one file for each key. Nothing that goes wrong here is an
// error, because the tables can always be built instead.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/tables/table_set.hpp"

namespace plyx::detail {

constexpr std::uintmax_t max_cache_size = std::uintmax_t{64} << 20;

// Classes such as `\w` grow with Unicode, so each version of it has files of its own. Linked
// tables keep the version that they were generated with.
std::string cache_file_name(const TableKey& key, std::string_view unicode_version);

// Returns `option` if it is not empty, and otherwise what the environment says. Returns none if the
// cache is off.
std::optional<std::filesystem::path> cache_directory(const std::string& option);

std::optional<TableSet> load_cached(const std::filesystem::path& directory, const TableKey& key,
                                    const Language& language);
// Stores the tables, and then drops the least recently used files until the cache is within its
// size.
void store_cached(const std::filesystem::path& directory, const TableKey& key,
                  const TableSet& tables);

struct CacheFile {
    std::filesystem::path path;
    std::uintmax_t size;
    std::filesystem::file_time_type used;
};

// Lists the files that plyx wrote, the most recently used first.
std::vector<CacheFile> list_cache(const std::filesystem::path& directory);

}  // namespace plyx::detail
