// Lets the compiler warn of a result that outlives the text which it points into.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "plyx/options.hpp"
#include "plyx/result.hpp"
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
template <class Text>
concept Temporary = std::same_as<const Text, const std::string>;

// What Parser<T> adds to `parse` and `try_parse`. Its own hide these two, so that each name stays
// one function, whose address a program can take.
template <class T>
class TemporaryTexts {
public:
    void parse(const Input&, const Options&) const = delete;
    void try_parse(const Input&, const Options&) const = delete;
};

// A result that points into a temporary string is valid only to the end of the expression.
template <class T>
    requires is_view<T>
class TemporaryTexts<T> {
public:
    template <Temporary Text>
    T parse(Text&& text PLYX_OUTLIVES_RESULT, const Options& options = {}) const {
        return parser().parse(std::string_view(text), options);
    }

    template <Temporary Text>
    Result<T> try_parse(Text&& text PLYX_OUTLIVES_RESULT, const Options& options = {}) const {
        return parser().try_parse(std::string_view(text), options);
    }

private:
    const Parser<T>& parser() const { return static_cast<const Parser<T>&>(*this); }
};

}  // namespace plyx::detail
