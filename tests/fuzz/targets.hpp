// What the fuzzer runs. Each target takes any bytes, and must neither crash nor hang.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plyx::fuzz {

// The names are `pattern`, `docstring`, `plyx`, `bison`, `tables` and `parse`. Throws
// std::logic_error where a result is wrong.
void run(std::string_view target, std::string_view bytes);

// Samples for the targets whose inputs are no files of the project.
std::vector<std::string> seeds(std::string_view target);

}  // namespace plyx::fuzz
