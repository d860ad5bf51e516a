// The requests about one document. Each asks the Service, and writes its answer as JSON.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/protocol.hpp"

namespace plyx::detail::lsp {

struct Request {
    Service& service;
    const Client& client;
    const std::string& server_name;
    Query query;
    const Json& params;
    std::function<std::vector<Diagnostic>()> diagnostics;  // the server may know them already

    const Text& text() const { return *query.text; }
    std::size_t offset() const { return text().offset_of(read_point(params.at("position"))); }
};

using Handler = Json (*)(const Request& request);

// Returns null if the service does not serve this method.
Handler handler_for(std::string_view method, Service& service);
// What the server offers to this client, in its answer to `initialize`.
Json server_capabilities(Service& service, const Client& client);

}  // namespace plyx::detail::lsp
