// `%override`: a grammar's own rule or token rule replaces the included ones of that name.
//
// The new definition takes the place of the old one, so the default start symbol and the order of
// the token rules stay as they were.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/registrations.hpp"

namespace plyx::detail {

class Overrides {
public:
    // Reports each listed name that lacks an old or a new definition.
    Overrides(const Definition& definition, Diagnostics& diagnostics);

    // Whether a call such as `g.action` in the part `caller` can mean the definition of `name` in
    // the part `owner`. An included Spec's calls mean its own rules, and go away with them.
    bool is_visible(std::string_view name, std::size_t owner, std::size_t caller) const;

    // Removes what is replaced, with its code.
    void apply(Replayed& whole) const;

private:
    void add(const Word& name, std::size_t part, Diagnostics& diagnostics);
    bool ends_before(std::size_t part, std::size_t other) const;
    template <class Rule>
    std::vector<std::size_t> arrange(std::vector<Rule>& rules) const;

    const Definition& definition_;
    // The parts that override each name. A token rule's name has no `t_` here.
    std::map<std::string, std::vector<std::size_t>, std::less<>> overriders_;
};

}  // namespace plyx::detail
