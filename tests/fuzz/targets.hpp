// What the fuzzer runs. Each target takes any bytes, and must neither crash nor hang.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plyx::fuzz {

// `fuzz/run` lists the names. Throws
// std::logic_error where a result is wrong. Returns false if plyx refused the input before the
// target could put it to work.
bool run(std::string_view target, std::string_view bytes);

// Samples to start from. `fuzz/run` adds the project's own grammar files.
std::vector<std::string> seeds(std::string_view target);

}  // namespace plyx::fuzz
