// The value of a `token<T>`, made from its text.
#pragma once

#include <new>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "plyx/detail/value_type.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

// Constructs the value of the text at `span` in `input` at `to`, unless it returns an error.
using FromText = std::errc (*)(const char* input, Span span, void* to);

// Constructs the value of a token that a repair has invented.
using MakeDefault = void (*)(void* to);

// The type of a terminal's value, and the ways to make one without a callback.
struct Conversion {
    const ValueType* type = nullptr;
    FromText from_text = nullptr;
    MakeDefault make_default = nullptr;
};

// Null for a type that has no default constructor, and cannot be made from an empty text.
template <class T>
constexpr MakeDefault make_default() {
    if constexpr (std::is_default_constructible_v<T>) {
        return [](void* to) { ::new (to) T(); };
    } else if constexpr (std::is_constructible_v<T, std::string_view>) {
        return [](void* to) { ::new (to) T(std::string_view()); };
    } else {
        return nullptr;
    }
}

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, char> &&
                 !std::is_same_v<T, wchar_t> && !std::is_same_v<T, char8_t> &&
                 !std::is_same_v<T, char16_t> && !std::is_same_v<T, char32_t>;

// The library instantiates this for each Number, so that users need not compile it.
template <class T>
std::errc number_from_text(const char* input, Span span, void* to);

// Null for a type that is neither a number nor a string.
template <class T>
constexpr FromText from_text() {
    if constexpr (Number<T>) {
        return number_from_text<T>;
    } else if constexpr (std::is_constructible_v<T, std::string_view>) {
        return [](const char* input, Span span, void* to) {
            ::new (to) T(std::string_view(input + span.begin, span.size()));
            return std::errc();
        };
    } else {
        return nullptr;
    }
}

}  // namespace plyx::detail
