// The runtime has no list of Unicode's names, so generated source gives those that it needs.
#pragma once

namespace plyx::detail {

// From now on `\N{name}` is this character.
void learn_character(const char* name, char32_t character);

}  // namespace plyx::detail
