// Tables on disk, one file a key. Nothing that goes wrong here is an error: the tables are built.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tables/table_set.hpp"

namespace plyx::detail {

constexpr std::uintmax_t max_cache_size = std::uintmax_t{64} << 20;

// `option` if it is not empty, else by the environment. None where the cache is off.
std::optional<std::filesystem::path> cache_directory(const std::string& option);

std::optional<TableSet> load_cached(const std::filesystem::path& directory, const TableKey& key,
                                    const Language& language);
// Then drops the least recently used files until the cache is within its size.
void store_cached(const std::filesystem::path& directory, const TableKey& key,
                  const TableSet& tables);

struct CacheFile {
    std::filesystem::path path;
    std::uintmax_t size;
    std::filesystem::file_time_type used;
};

// Only the files that plyx wrote, the most recently used first.
std::vector<CacheFile> list_cache(const std::filesystem::path& directory);

}  // namespace plyx::detail
