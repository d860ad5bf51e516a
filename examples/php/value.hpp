// PHP 8's integers, floats and strings, and what the subset does with them.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

using Value = std::variant<std::int64_t, double, std::string>;

// What PHP would stop at, or warn of.
struct RunError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The values of pieces of the source.
Value number_literal(std::string_view digits);
std::string unescaped(std::string_view text);

std::string to_text(const Value& value);
Value calculate(char operation, const Value& left, const Value& right);
Value call(std::string_view function, std::span<const Value> arguments);
