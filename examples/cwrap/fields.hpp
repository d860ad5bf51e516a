// What a template can ask of a header.
#pragma once

#include "header.hpp"
#include "template.hpp"

namespace cwrap {

Fields fields_of(const Header& header);

}  // namespace cwrap
