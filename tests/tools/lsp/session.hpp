// Talks to `plyx::serve` through streams in memory.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "plyx/lsp.hpp"
#include "plyx/plyx.hpp"
#include "tools/lsp/framing.hpp"

namespace editor {

using Json = nlohmann::json;

inline std::string message(const std::string& method, Json params, Json id = {}) {
    Json body = {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
    if (!id.is_null()) body["id"] = std::move(id);
    return plyx::detail::lsp::framed(body.dump());
}

// Starts a session, and opens the document "a".
inline std::string opening(const std::string& text, const Json& capabilities = Json::object()) {
    return message("initialize", {{"capabilities", capabilities}}, 0) +
           message("textDocument/didOpen", {{"textDocument", {{"uri", "a"}, {"text", text}}}});
}

inline std::string request(const std::string& method, int id) {
    return message("textDocument/" + method, {{"textDocument", {{"uri", "a"}}}}, id);
}

// All that the server sends after its answer to `initialize`.
template <class T>
std::vector<Json> replies(const plyx::Parser<T>& parser, std::streambuf& sent,
                          plyx::ServeOptions<T> options = {}) {
    std::istream input(&sent);
    std::stringstream output;
    options.input = &input;
    options.output = &output;
    plyx::serve(parser, options);
    std::vector<Json> all;
    plyx::detail::lsp::FrameReader frames(*output.rdbuf());
    frames.next();
    while (const auto body = frames.next()) all.push_back(Json::parse(*body));
    return all;
}

template <class T>
std::vector<Json> replies(const plyx::Parser<T>& parser, const std::string& sent,
                          plyx::ServeOptions<T> options = {}) {
    std::stringbuf buffer(sent);
    return replies(parser, buffer, std::move(options));
}

}  // namespace editor
