// The `file:` URIs by which the protocol names files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail::lsp {

// None for a URI that names no file of this machine.
std::optional<std::string> path_of(std::string_view uri);
std::string uri_of(const std::string& path);

}  // namespace plyx::detail::lsp
