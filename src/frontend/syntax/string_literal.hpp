// The values of quoted strings and of numbers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace plyx::detail {

// What lies between the quotes of a literal, which may have a prefix or triple quotes.
std::string_view string_body(std::string_view literal);
// A string is read by Python's rules, and a number may be hexadecimal. Both throw Unreadable.
std::string string_value(std::string_view literal);
std::size_t number_value(std::string_view digits);

}  // namespace plyx::detail
