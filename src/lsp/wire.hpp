// The protocol's small structures, to and from JSON. What reads one throws if it is malformed.
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "lsp/service.hpp"

namespace plyx::detail::lsp {

using Json = nlohmann::json;

Point read_point(const Json& position);
Span read_span(const Text& text, const Json& range);

Json range_json(const Text& text, Span span);
Json edit_json(const Text& text, Span span, const std::string& replacement);
Json locations_json(const std::vector<Location>& locations);
Json diagnostic_json(const Text& text, const Diagnostic& diagnostic, const std::string& server);

}  // namespace plyx::detail::lsp
