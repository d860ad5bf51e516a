// A `switch` in generated code.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plyx::detail {

// By statement, the values that lead to it. No statement may fall through.
using Cases = std::map<std::string, std::vector<std::uint32_t>>;

// Without `otherwise`, no other value can come, and the statement with the most is the default.
std::string switch_on(std::string_view value, const Cases& cases,
                      std::optional<std::string> otherwise = {});

}  // namespace plyx::detail
