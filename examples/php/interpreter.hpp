// Runs a PHP program's tree.
#pragma once

#include <iosfwd>
#include <plyx/source.hpp>

#include "node.hpp"

// Throws a ParseError at the place in `source` where the program fails.
void run(const Node& program, const plyx::Source& source, std::ostream& out);
