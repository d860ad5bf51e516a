// A check of a PHP program that needs no run of it.
#pragma once

#include <plyx/plyx.hpp>
#include <vector>

#include "node.hpp"

// A warning for each place that reads a variable before it is set.
std::vector<plyx::Diagnostic> find_unset_variables(const Node& program, const plyx::Source& source);
