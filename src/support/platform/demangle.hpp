// The names of C++ types.
#pragma once

#include <string>
#include <typeinfo>

namespace plyx::detail {

// The type's name as the compiler spells it, with all its default template arguments.
std::string demangled(const std::type_info& type);

}  // namespace plyx::detail
