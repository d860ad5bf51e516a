// The program that `plyx_generate` builds around a function that returns a Spec.
#pragma once

#include <iosfwd>

#include "plyx/spec.hpp"

namespace plyx::detail {

// Writes the tables to `output`, a .cpp file that is named after their function, and the files
// that it read to `output`.d. Returns the exit status.
int run_generator(Spec (*make_spec)(), const char* output, std::ostream& messages,
                  bool checks_types = false, const char* program = "");

}  // namespace plyx::detail
