#include "emit/switch_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace plyx::detail {

std::string switch_on(std::string_view value, const Cases& cases,
                      std::optional<std::string> otherwise) {
    if (!otherwise) {
        otherwise = std::ranges::max_element(cases, {}, [](const auto& one) {
                        return one.second.size();
                    })->first;
    }
    std::string lines;
    for (const auto& [statement, values] : cases) {
        if (statement == *otherwise) continue;
        lines += "        ";
        for (const std::uint32_t one : values) lines += fmt::format("case {}: ", one);
        lines += statement + '\n';
    }
    if (lines.empty()) return fmt::format("    {}\n", *otherwise);
    return fmt::format("    switch ({}) {{\n{}        default: {}\n    }}\n", value, lines,
                       *otherwise);
}

}  // namespace plyx::detail
