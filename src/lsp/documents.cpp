#include "lsp/documents.hpp"

#include <memory>
#include <utility>

#include "lsp/failure.hpp"

namespace plyx::detail::lsp {

void OpenDocuments::open(const Json& params) {
    const Json& document = params.at("textDocument");
    set(document, document.at("text").get<std::string>());
}

void OpenDocuments::change(const Json& params) {
    std::string written(named_by(params)->written());
    for (const Json& edit : params.at("contentChanges").get_ref<const Json::array_t&>()) {
        const auto& text = edit.at("text").get_ref<const std::string&>();
        if (const auto range = edit.find("range"); range != edit.end() && !range->is_null()) {
            replace_range(written, read_point(range->at("start")), read_point(range->at("end")),
                          text, workspace.encoding);
        } else {
            written = text;
        }
    }
    set(params.at("textDocument"), std::move(written));
}

SharedText OpenDocuments::close(const Json& params) {
    SharedText text = named_by(params);
    workspace.open.erase(text->uri());
    states.erase(text->uri());
    return text;
}

const SharedText& OpenDocuments::named_by(const Json& params) const {
    const auto& uri = params.at("textDocument").at("uri").get_ref<const std::string&>();
    const auto found = workspace.open.find(uri);
    if (found != workspace.open.end()) return found->second;
    throw Failure(Failure::invalid_params, "this document is not open: " + uri);
}

void OpenDocuments::forget_diagnostics() {
    for (auto& [uri, state] : states) state = {.version = state.version};
}

void OpenDocuments::set(const Json& document, std::string written) {
    const auto uri = document.at("uri").get<std::string>();
    State state;
    if (document.contains("version") && document["version"].is_number_integer())
        state.version = document["version"].get<std::int64_t>();
    workspace.open[uri] = std::make_shared<const Text>(uri, std::move(written), workspace.encoding);
    states[uri] = std::move(state);
}

}  // namespace plyx::detail::lsp
