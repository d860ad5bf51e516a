#include "runtime/semantics.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>

namespace plyx::detail {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
}

// Removes each `, NAME<...>`, a template argument that nobody writes.
void drop_default_argument(std::string& text, const std::string& name) {
    for (std::size_t at = 0; (at = text.find(", " + name + '<')) != std::string::npos;) {
        std::size_t end = text.find('<', at) + 1;
        for (int depth = 1; depth > 0 && end < text.size(); ++end) {
            depth += (text[end] == '<' ? 1 : 0) - (text[end] == '>' ? 1 : 0);
        }
        text.erase(at, end - at);
    }
}

}  // namespace

SlotLayout::SlotLayout(std::vector<const ValueType*> symbol_types, std::size_t least_room)
    : types(std::move(symbol_types)) {
    std::size_t room = least_room;
    for (const ValueType* type : types) {
        if (type == nullptr) continue;
        room = std::max(room, type->size);
        alignment = std::max(alignment, type->alignment);
        copies_bytes = copies_bytes && type->copies_bytes;
    }
    stride = (sizeof(Slot) + room + alignment - 1) / alignment * alignment;
}

std::string type_name(const std::type_info& type) {
    std::string name = boost::core::demangle(type.name());
    for (const char* noise : {"__cxx11::", "__1::", "(anonymous namespace)::"}) {
        replace_all(name, noise, "");
    }
    for (const char* argument : {"std::allocator", "std::char_traits", "std::default_delete"}) {
        drop_default_argument(name, argument);
    }
    replace_all(name, " >", ">");
    replace_all(name, "basic_string<char>", "string");
    replace_all(name, "basic_string_view<char>", "string_view");
    return name;
}

std::string type_name(const ValueType* type) {
    return type == nullptr ? "void" : type_name(*type->id);
}

}  // namespace plyx::detail
