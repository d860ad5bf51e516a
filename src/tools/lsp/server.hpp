// A server of the Language Server Protocol 3.17, for any Service.
#pragma once

#include <iosfwd>
#include <string>

#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

// Serves one client, and returns the exit status: 0 if it asked for `shutdown`, else 1. A null
// stream stands for the standard one.
int run_server(Service& service, const std::string& name, std::istream* input = nullptr,
               std::ostream* output = nullptr);

}  // namespace plyx::detail::lsp
