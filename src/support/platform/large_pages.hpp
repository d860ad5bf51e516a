// A hint to the system about memory.
#pragma once

#include <cstddef>

namespace plyx::detail {

// Asks for huge pages under a large block that is about to be filled from start to end. Faulting in
// small pages one by one would take longer than filling them.
void prefer_large_pages(void* block, std::size_t size);

}  // namespace plyx::detail
