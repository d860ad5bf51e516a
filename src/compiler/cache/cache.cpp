#include "compiler/cache/cache.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "support/platform/writing.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cache_extension = ".plyx-tables";

fs::path cache_path(const fs::path& directory, const TableKey& key) {
    UVersionInfo version{};
    u_getUnicodeVersion(version);
    return directory / cache_file_name(key, compose("{}.{}", +version[0], +version[1]));
}

// True for the name of a cache file, and for that of the temporary file that a killed writer
// leaves.
bool is_cache_name(std::string_view name) {
    constexpr std::size_t digits = 2 * sizeof(TableKey);
    constexpr std::size_t size = digits + cache_extension.size();
    return (name.size() == size || (name.size() == size + 7 && name[size] == '.')) &&
           name.find_first_not_of("0123456789abcdef") == digits &&
           name.substr(digits).starts_with(cache_extension);
}

std::string from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

std::string cache_file_name(const TableKey& key, std::string_view unicode_version) {
    std::string name;
    for (const char byte : hash_of(std::string(key.data(), key.size()).append(unicode_version))) {
        name += hexadecimal(static_cast<unsigned char>(byte), 2);
    }
    return name.append(cache_extension);
}

std::optional<fs::path> cache_directory(const std::string& option) {
    const std::string chosen = option.empty() ? from_environment("PLYX_CACHE_DIR") : option;
    if (chosen == "off") return std::nullopt;
    if (!chosen.empty()) return chosen;
    if (const fs::path caches = from_environment("XDG_CACHE_HOME"); caches.is_absolute())
        return caches / "plyx";
    if (const fs::path home = from_environment("HOME"); !home.empty())
        return home / ".cache" / "plyx";
    return std::nullopt;
}

std::optional<TableSet> load_cached(const fs::path& directory, const TableKey& key,
                                    const Language& language) {
    const fs::path path = cache_path(directory, key);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size > max_cache_size) return std::nullopt;
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size)))
        return std::nullopt;
    auto tables = deserialize(bytes, key, language);
    if (tables) fs::last_write_time(path, fs::file_time_type::clock::now(), error);
    return tables;
}

void store_cached(const fs::path& directory, const TableKey& key, const TableSet& tables) {
    make_private_directories(directory);
    if (replace_private_file(cache_path(directory, key), serialize(tables, key))) return;
    std::error_code error;
    std::uintmax_t total = 0;
    for (const CacheFile& file : list_cache(directory)) {
        total += file.size;
        if (total > max_cache_size) fs::remove(file.path, error);
    }
}

std::vector<CacheFile> list_cache(const fs::path& directory) {
    std::vector<CacheFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
         entry.increment(error)) {
        if (!is_cache_name(entry->path().filename().string())) continue;
        std::error_code vanished;
        if (entry->is_symlink(vanished)) continue;
        const std::uintmax_t size = entry->file_size(vanished);
        if (!vanished) files.push_back({entry->path(), size, entry->last_write_time(vanished)});
    }
    std::ranges::sort(files, std::greater(), &CacheFile::used);
    return files;
}

}  // namespace plyx::detail
