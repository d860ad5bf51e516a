#include "compiler/cache/cache.hpp"

#include <fmt/format.h>

#include <iostream>
#include <stdexcept>

#include "support/text/escape.hpp"
#include "support/text/wording.hpp"
#include "tools/command/commands.hpp"

namespace plyx::command {
namespace {

void clear_cache(const std::filesystem::path& directory) {
    for (const detail::CacheFile& file : detail::list_cache(directory)) {
        std::error_code error;
        std::filesystem::remove(file.path, error);
        if (error) {
            throw std::runtime_error(fmt::format(
                "cannot remove {}: {}", detail::printable(file.path.string()), error.message()));
        }
    }
}

}  // namespace

int cache(const Arguments& arguments) {
    const auto directory = detail::cache_directory("");
    if (!directory) {
        std::cout << "the cache is off\n";
        return success;
    }
    if (arguments.clear) clear_cache(*directory);
    const std::vector<detail::CacheFile> files = detail::list_cache(*directory);
    std::uintmax_t size = 0;
    for (const detail::CacheFile& file : files) size += file.size;
    std::cout << fmt::format("directory: {}\nsize: {} in {}\nlimit: {} MiB\n",
                             detail::printable(directory->string()), detail::counted(size, "byte"),
                             detail::counted(files.size(), "file"), detail::max_cache_size >> 20);
    return success;
}

}  // namespace plyx::command
