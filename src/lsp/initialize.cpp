#include "lsp/initialize.hpp"

#include <algorithm>
#include <iterator>

#include "lsp/failure.hpp"
#include "lsp/requests.hpp"
#include "lsp/uri.hpp"

namespace plyx::detail::lsp {
namespace {

constexpr const char* encoding_names[] = {"utf-8", "utf-16", "utf-32"};

// Null if it is missing.
const Json& member_at(const Json& object, const char* path) {
    static const Json missing;
    const Json::json_pointer pointer(path);
    return object.contains(pointer) ? object[pointer] : missing;
}

bool is_set(const Json& object, const char* path) {
    const Json& flag = member_at(object, path);
    return flag.is_boolean() && flag.get<bool>();
}

// The client lists them with its favourite first.
Encoding choose_encoding(const Json& offered) {
    for (const Json& name : offered) {
        for (std::size_t i = 0; i < std::size(encoding_names); ++i) {
            if (name == encoding_names[i]) return static_cast<Encoding>(i);
        }
    }
    return Encoding::utf16;
}

}  // namespace

Client::Client(const Json& params)
    : encoding(choose_encoding(member_at(params, "/capabilities/general/positionEncodings"))),
      nests_symbols(is_set(
          params, "/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")),
      refreshes_colours(is_set(params, "/capabilities/workspace/semanticTokens/refreshSupport")) {
    if (!params.is_object()) throw Failure(Failure::invalid_params, "the parameters are an object");
    const auto add_folder = [&](const Json& uri) {
        const auto path = uri.is_string() ? path_of(uri.get<std::string>()) : std::nullopt;
        if (path && std::ranges::count(folders, *path) == 0) folders.push_back(*path);
    };
    add_folder(member_at(params, "/rootUri"));
    for (const Json& folder : member_at(params, "/workspaceFolders"))
        add_folder(member_at(folder, "/uri"));
}

Json initialize_result(const Client& client, Service& service, const std::string& server_name) {
    constexpr int incremental = 2;
    Json capabilities = request_capabilities(service);
    capabilities["positionEncoding"] = encoding_names[static_cast<std::size_t>(client.encoding)];
    capabilities["textDocumentSync"] = {{"openClose", true}, {"change", incremental}};
    return {{"capabilities", std::move(capabilities)}, {"serverInfo", {{"name", server_name}}}};
}

}  // namespace plyx::detail::lsp
