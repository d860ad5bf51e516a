// Lets the compiler warn of a result that outlives the text which it points into.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "plyx/token.hpp"

#if __has_cpp_attribute(clang::lifetimebound)
#define PLYX_OUTLIVES_RESULT [[clang::lifetimebound]]
#else
#define PLYX_OUTLIVES_RESULT
#endif

namespace plyx::detail {

template <class T>
inline constexpr bool is_view = std::same_as<T, Token>;
template <template <class...> class Holder, class... Part>
inline constexpr bool is_view<Holder<Part...>> = (is_view<Part> || ...);
template <>
inline constexpr bool is_view<std::string_view> = true;

// Of a forwarding reference, to which only a temporary gives a type that is no reference.
template <class Text, class Value>
concept TemporaryViewedBy = is_view<Value> && std::same_as<const Text, const std::string>;

}  // namespace plyx::detail
