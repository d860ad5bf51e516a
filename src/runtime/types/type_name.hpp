// The names of C++ types, as a user would write them.
#pragma once

#include <string>
#include <typeinfo>

#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

std::string type_name(const std::type_info& type);
// Returns "void" if `type` is null.
std::string type_name(const ValueType* type);

}  // namespace plyx::detail
