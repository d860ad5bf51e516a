// A cure, carried out as the grammar's author would.
#pragma once

#include "grammar/definition.hpp"
#include "tables/cure.hpp"

namespace plyx::detail {

// `grammar` is what the definition resolves to.
Definition with_cure(Definition definition, const Grammar& grammar, const Cure& cure);

}  // namespace plyx::detail
