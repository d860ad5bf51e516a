// A C++ type, described so that the compiled library can check, move and destroy its values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <typeinfo>

#include "plyx/detail/slot.hpp"

namespace plyx::detail {

// The kinds of types that plyx can make from a token or from EBNF. Any other type is `plain`.
enum class Form : std::uint8_t {
    plain,
    token,
    view,
    string,
    vector,
    option,
    tuple,
    variant,
    monostate,
    located,
    skip,
};

// The value in a std::variant, or one that is to go there.
struct VariantMember {
    std::size_t index;
    void* value;
};

struct VariantOperations {
    VariantMember (*held)(void* variant);
    void (*construct)(void* to, VariantMember member);  // moves the member's value
};

struct ValueType {
    const std::type_info* id;
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* to, void* from);
    void (*destroy)(void* value);  // null where there is nothing to do
    bool copies_bytes;             // whether copying its bytes moves it
    Call::Invoke pass_on;          // the default action, like Yacc's `$$ = $1`
    Form form;
    const ValueType* const* parts;  // the template arguments of a form that has them
    std::size_t part_count;
    const VariantOperations* variant;  // null for any other form
    bool holds_view;                   // see plyx/view.hpp
};

// Null stands for `void`. Comparing addresses is not enough, because a shared library can hold a
// second description of one type.
inline bool same_type(const ValueType* a, const ValueType* b) {
    return a == b || (a != nullptr && b != nullptr && *a->id == *b->id);
}

// Defined in describe.hpp.
template <class T>
constexpr const ValueType* type_of();

}  // namespace plyx::detail
