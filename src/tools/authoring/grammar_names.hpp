// Definitions, references and renaming in `.plyx` files, across includes.
#pragma once

#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

// These answer as the members of a Service do.
std::vector<Location> definitions_in_grammars(const Query& query, std::size_t offset);
std::vector<Location> references_in_grammars(const Query& query, std::size_t offset,
                                             bool with_definitions);
std::optional<Span> renamable_in_grammars(const Query& query, std::size_t offset);
std::vector<Location> rename_in_grammars(const Query& query, std::size_t offset,
                                         const std::string& name);

}  // namespace plyx::detail::lsp
