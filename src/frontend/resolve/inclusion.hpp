// Merges one definition into another, for `%include` and `g.include`.
#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

// Adds `part` as if it were written at the end of `whole`, but leaves out its start symbols and its
// `%expect`. Where both have a setting, the one in `whole` holds.
void include(Definition& whole, Definition part);

// Whether `part` is `outer`, or is included by it at any depth.
bool holds_part(const Definition& definition, std::size_t outer, std::size_t part);

// Reports each name that two parts define without `%extend`. It also silences the warning
// `unreachable` for included rules, since a grammar need not use all that it includes.
void check_parts(const Definition& definition, Diagnostics& diagnostics);

template <class T>
void move_to_end(std::vector<T>& whole, std::vector<T>& part) {
    whole.insert(whole.end(), std::make_move_iterator(part.begin()),
                 std::make_move_iterator(part.end()));
}

}  // namespace plyx::detail
