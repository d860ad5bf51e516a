// Preprocessed C11, with GNU's extensions.
#pragma once

#include <plyx/plyx.hpp>

namespace cwrap {

// The lexer knows no typedefs: every identifier is a NAME. Where a NAME may be a type or not, GLR
// follows both readings, and those that survive stay in the tree as alternatives.
plyx::Parser<plyx::Tree> make_c_parser();

}  // namespace cwrap
