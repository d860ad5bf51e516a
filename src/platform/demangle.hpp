// The names of C++ types.
#pragma once

#include <string>
#include <typeinfo>

namespace plyx::detail {

// As the compiler spells it, default template arguments and all.
std::string demangled(const std::type_info& type);

}  // namespace plyx::detail
