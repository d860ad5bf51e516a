// The requests about one document, and their answers.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/wire.hpp"

namespace plyx::detail::lsp {

struct Request {
    Service& service;
    Query query;
    const Json& params;
    const std::string& server_name;
    bool nests_symbols;  // whether the client takes an outline as a tree
    std::function<const std::vector<Diagnostic>&()> diagnostics;

    const Text& text() const { return *query.text; }
    std::size_t offset() const { return text().offset_of(read_point(params.at("position"))); }
};

using Answer = Json (*)(const Request& request);

// Null if the service has none for this method.
Answer answer_for(std::string_view method, Service& service);
// Those of the server's capabilities that say which methods have one.
Json request_capabilities(Service& service);

}  // namespace plyx::detail::lsp
