// A subset of PHP: assignments, calls, `echo`, arithmetic and strings with variables in them.
#pragma once

#include <plyx/plyx.hpp>

// Its start symbol is a Node.
plyx::Spec php_spec();
