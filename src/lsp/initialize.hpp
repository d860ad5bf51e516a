// What a client and the server agree on at the start.
#pragma once

#include <string>

#include "lsp/wire.hpp"

namespace plyx::detail::lsp {

struct Client {
    // From the parameters of `initialize`.
    explicit Client(const Json& params);

    Encoding encoding = Encoding::utf16;
    std::vector<std::string> folders;
    bool nests_symbols;
    bool refreshes_colours;
};

Json initialize_result(const Client& client, Service& service, const std::string& server_name);

}  // namespace plyx::detail::lsp
