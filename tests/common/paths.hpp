// Where tests find the checkout, the built programs and the outside test data.
#pragma once

#include <filesystem>
#include <string_view>

namespace plyx::test {

std::filesystem::path source_path(std::string_view relative);
std::filesystem::path program_path(std::string_view name);

// Outside data lies beside the checkout. A test that needs it is declared with
// `* doctest::skip(!has_shared_data())`.
std::filesystem::path shared_path(std::string_view relative);
bool has_shared_data();

}  // namespace plyx::test
