// The words that can come at a place in a `.plyx` file.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/authoring/grammar_files.hpp"

namespace plyx::detail::lsp {

std::vector<CompletionItem> complete_notation(const FileIndex& file, std::size_t offset,
                                              GrammarFiles& files);

}  // namespace plyx::detail::lsp
