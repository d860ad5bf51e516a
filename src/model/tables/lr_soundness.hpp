// Proves of loaded LR tables that the driver can trust them.
#pragma once

#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

// Whether each reduction finds its rule's symbols on the stack, and a state to go to. The kernels
// are the proof (Jourdan, Pottier and Leroy 2012). Every index in `tables` must be in range.
bool is_sound(const Grammar& grammar, const ParserTables& tables);

}  // namespace plyx::detail
