// A hint to the system about memory.
#pragma once

#include <cstddef>

namespace plyx::detail {

// For a block that is about to be filled from start to end. If it is large, faulting in its pages
// one by one would take longer than filling them.
void prefer_large_pages(void* block, std::size_t size);

}  // namespace plyx::detail
