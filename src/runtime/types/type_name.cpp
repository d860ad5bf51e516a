#include "runtime/types/type_name.hpp"

#include "support/platform/demangle.hpp"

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

std::string type_name(const std::type_info& type) {
    std::string name = demangled(type);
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
