// One match of a token rule, as the matcher hands it on. Inline code reads these in batches.
#pragma once

#include <cstdint>

namespace plyx::detail {

struct Hit {
    // Below the number of terminals, a terminal that needs no more work. The scanner takes the
    // rest.
    std::uint32_t outcome;
    std::uint32_t begin;
    std::uint32_t end;
};

}  // namespace plyx::detail
