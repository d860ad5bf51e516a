// One definition as a part of another: `%include` and `g.include`.
#pragma once

#include <iterator>
#include <vector>

#include "grammar/definition.hpp"

namespace plyx::detail {

// As if all of `part` were written at the end of `whole`, but for its start symbols and `%expect`.
// Of a setting that both have, that of `whole` holds.
void include(Definition& whole, Definition part);

// Reports each name that two parts define without `%extend`. A part's rules need not all be used,
// so this also allows those that are not.
void check_parts(const Definition& definition, Diagnostics& diagnostics);

template <class T>
void move_to_end(std::vector<T>& whole, std::vector<T>& part) {
    whole.insert(whole.end(), std::make_move_iterator(part.begin()),
                 std::make_move_iterator(part.end()));
}

}  // namespace plyx::detail
