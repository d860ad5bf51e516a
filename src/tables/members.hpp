// The members of a plain struct as a tuple, so that none can be left out of its bytes.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace plyx::detail {

struct AnyMember {
    template <class T>
    operator T() const;
};

// An aggregate has as many members as it takes initializers.
template <class Struct, class... Taken>
constexpr std::size_t member_count() {
    if constexpr (requires { Struct{Taken()..., AnyMember()}; }) {
        return member_count<Struct, Taken..., AnyMember>();
    } else {
        return sizeof...(Taken);
    }
}

template <class Struct>
auto members_of(Struct& value) {
    constexpr std::size_t count = member_count<std::remove_const_t<Struct>>();
    static_assert(count >= 1 && count <= 20, "add a line below");
    // clang-format off
#define PLYX_TIE(n, ...) \
    if constexpr (count == (n)) { auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__); }
    PLYX_TIE(1, a)
    PLYX_TIE(2, a, b)
    PLYX_TIE(3, a, b, c)
    PLYX_TIE(4, a, b, c, d)
    PLYX_TIE(5, a, b, c, d, e)
    PLYX_TIE(6, a, b, c, d, e, f)
    PLYX_TIE(7, a, b, c, d, e, f, g)
    PLYX_TIE(8, a, b, c, d, e, f, g, h)
    PLYX_TIE(9, a, b, c, d, e, f, g, h, i)
    PLYX_TIE(10, a, b, c, d, e, f, g, h, i, j)
    PLYX_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
    PLYX_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
    PLYX_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    PLYX_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, o)
    PLYX_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p)
    PLYX_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q)
    PLYX_TIE(17, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r)
    PLYX_TIE(18, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s)
    PLYX_TIE(19, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s, t)
    PLYX_TIE(20, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s, t, u)
#undef PLYX_TIE
    // clang-format on
}

}  // namespace plyx::detail
