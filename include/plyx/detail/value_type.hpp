// A C++ type, described so that the compiled library can check, move and destroy its values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <typeinfo>
#include <utility>

#include "plyx/detail/slot.hpp"

namespace plyx::detail {

// The types that can be made from a token or from EBNF. Any other is `plain`.
enum class Form : std::uint8_t { plain, token, view, string, vector, option, tuple, located, skip };

struct ValueType {
    const std::type_info* id;
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* to, void* from);
    void (*destroy)(void* value);  // null where there is nothing to do
    bool copies_bytes;             // whether copying its bytes moves it
    Call::Invoke pass_on;          // the action of a rule that has none
    Form form;
    const ValueType* const* parts;  // the template arguments of a form that has them
    std::size_t part_count;
};

// Null stands for `void`. A shared library can hold a second description of one type.
inline bool same_type(const ValueType* a, const ValueType* b) {
    return a == b || (a != nullptr && b != nullptr && *a->id == *b->id);
}

// Defined in describe.hpp.
template <class T>
constexpr const ValueType* type_of();

}  // namespace plyx::detail
