// Tells which types point into the input, so that plyx can refuse a parse whose value would outlive
// its text.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>

namespace plyx {

class Comment;
class Comments;
class Token;

// True for a `string_view`, a Token or a Comment, and for any template that has one among its
// arguments at any depth: `std::map<std::string_view, int>`. Set it for a struct of your own:
//
//     template <> inline constexpr bool plyx::holds_view<Name> = true;
template <class T>
inline constexpr bool holds_view =
    std::is_same_v<T, Token> || std::is_same_v<T, Comment> || std::is_same_v<T, Comments>;

namespace detail {

template <class T>
inline constexpr bool part_holds_view =
    holds_view<std::remove_cv_t<std::remove_all_extents_t<std::remove_reference_t<T>>>>;

template <class T>
inline constexpr bool is_text_byte =
    std::is_same_v<T, const char> || std::is_same_v<T, const unsigned char> ||
    std::is_same_v<T, const char8_t> || std::is_same_v<T, const std::byte>;

}  // namespace detail

template <class Character, class Traits>
inline constexpr bool holds_view<std::basic_string_view<Character, Traits>> = true;
template <class T, std::size_t Size>
inline constexpr bool holds_view<std::span<T, Size>> =
    detail::is_text_byte<T> || detail::part_holds_view<T>;

template <template <class...> class Holder, class... Part>
// NOLINTNEXTLINE(misc-redundant-expression): two parts may have one type
inline constexpr bool holds_view<Holder<Part...>> = (detail::part_holds_view<Part> || ...);
template <class T, std::size_t Size>
inline constexpr bool holds_view<std::array<T, Size>> = detail::part_holds_view<T>;
template <class T>
inline constexpr bool holds_view<T*> = detail::part_holds_view<T>;

// A container of strings may compare or hash them as views, and still owns them.
template <class T>
inline constexpr bool holds_view<std::less<T>> = false;
template <class T>
inline constexpr bool holds_view<std::greater<T>> = false;
template <class T>
inline constexpr bool holds_view<std::equal_to<T>> = false;
template <class T>
inline constexpr bool holds_view<std::hash<T>> = false;

}  // namespace plyx
