// Whether the program checks its use of memory, even if this library was not built to.
#pragma once

namespace plyx::detail {

bool has_address_sanitizer();

}  // namespace plyx::detail
