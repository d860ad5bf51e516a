#include "support/platform/large_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#endif

namespace plyx::detail {

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr std::size_t least_size = std::size_t{4} << 20;
    if (size < least_size) return;
    // The advice must cover every page of the block. Otherwise it splits the mapping, and `realloc`
    // can then no longer move the block without copying it.
    const auto page_size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t before = reinterpret_cast<std::uintptr_t>(block) % page_size;
    madvise(static_cast<char*>(block) - before, before + size, MADV_HUGEPAGE);
#endif
}

}  // namespace plyx::detail
