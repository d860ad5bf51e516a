// The words that can come at a place in a `.plyx` file.
#pragma once

#include <cstddef>

#include "authoring/grammar_files.hpp"

namespace plyx::detail::lsp {

Proposals complete_notation(const MarkedFile& file, std::size_t offset, GrammarFiles& files);

}  // namespace plyx::detail::lsp
