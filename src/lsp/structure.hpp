// The answers that show a document's structure.
#pragma once

#include "lsp/requests.hpp"

namespace plyx::detail::lsp {

Json all_semantic_tokens(const Request& request);
Json semantic_tokens_in_range(const Request& request);
Json folding_ranges(const Request& request);
Json selection_ranges(const Request& request);
Json document_symbols(const Request& request);

}  // namespace plyx::detail::lsp
