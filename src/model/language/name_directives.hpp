// What `%scope`, `%define`, `%declare` and `%refer` say about the names in an input.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/text/place.hpp"

namespace plyx::detail {

// The codes of the warnings about an input's names.
constexpr const char* unknown_name = "unknown-name";
constexpr const char* duplicate_name = "duplicate-name";

// One NODE.LABEL of a directive. `%refer type value call.callee.name` has two kinds and two labels.
struct NameDirective {
    enum class Role { scope, define, declare, refer };

    Role role;
    std::vector<std::string> kinds;
    std::string node;
    std::vector<std::string> labels;
    // From `-> named('self')`: the name that is meant, in place of the child's own text.
    std::optional<std::string> implied;
    Place place;
};

struct NameDirectives {
    bool empty() const { return all.empty(); }

    std::vector<NameDirective> all;
    // From `%allow`: a code with a kind, with a name, or with "" for all.
    std::set<std::pair<std::string, std::string>> allowed;
};

}  // namespace plyx::detail
