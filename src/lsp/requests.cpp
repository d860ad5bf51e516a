#include "lsp/requests.hpp"

#include <algorithm>
#include <utility>

#include "language/editor_hints.hpp"
#include "lsp/structure.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail::lsp {
namespace {

std::string_view without_blanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first == std::string_view::npos) return text;
    return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::string title_of_fix(const Text& text, const Diagnostic& diagnostic) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> steps;
    for (const auto& edit : diagnostic.edits) {
        const std::string old = short_repr(text.source().text(edit.span));
        const std::string added = short_repr(without_blanks(edit.text));
        steps.push_back(edit.span.size() == 0 ? "insert " + added
                        : edit.text.find_first_not_of(' ') == std::string::npos
                            ? "delete " + old
                            : compose("replace {} with {}", old, added));
    }
    if (const std::size_t count = steps.size(); count > most_named) {
        steps.resize(most_named);
        steps.push_back(compose("make {}", counted(count - most_named, "more edit")));
    }
    std::string title = join_words(steps, "and");
    title.front() = static_cast<char>(title.front() - 'a' + 'A');
    return title;
}

bool wants_fixes(const Json& params) {
    const Json::json_pointer only("/context/only");
    if (!params.contains(only) || !params[only].is_array()) return true;
    return std::ranges::any_of(params[only], [](const Json& kind) { return kind == "quickfix"; });
}

// A fix is offered anywhere on the lines of its error and of its edits.
Json quick_fixes(const Request& request) {
    const Text& text = request.text();
    const Span asked = read_span(text, request.params.at("range"));
    const auto is_near = [&](const auto& placed) {
        return text.line_of(placed.span.begin) <= text.line_of(asked.end) &&
               text.line_of(asked.begin) <= text.line_of(placed.span.end);
    };
    Json fixes = Json::array();
    if (!wants_fixes(request.params)) return fixes;
    for (const Diagnostic& diagnostic : request.diagnostics()) {
        if (diagnostic.edits.empty()) continue;
        if (!is_near(diagnostic) && std::ranges::none_of(diagnostic.edits, is_near)) continue;
        Json fix = {{"title", title_of_fix(text, diagnostic)}, {"kind", "quickfix"}};
        fix["diagnostics"].push_back(diagnostic_json(text, diagnostic, request.server_name));
        for (const auto& edit : diagnostic.edits)
            fix["edit"]["changes"][text.uri()].push_back(edit_json(text, edit.span, edit.text));
        fixes.push_back(std::move(fix));
    }
    return fixes;
}

Json completions(const Request& request) {
    const Proposals proposals = request.service.complete(request.query, request.offset());
    Json items = Json::array();
    for (const auto& [word, kind] : proposals.words) {
        items.push_back({{"label", word},
                         {"kind", static_cast<int>(kind)},
                         {"textEdit", edit_json(request.text(), proposals.replaced, word)}});
    }
    return items;
}

Json definitions(const Request& request) {
    return locations_json(request.service.names()->definitions(request.query, request.offset()));
}

Json references(const Request& request) {
    const bool with_definitions =
        request.params.value(Json::json_pointer("/context/includeDeclaration"), true);
    return locations_json(
        request.service.names()->references(request.query, request.offset(), with_definitions));
}

Json renamable_range(const Request& request) {
    const auto span = request.service.names()->renamable(request.query, request.offset());
    return span ? range_json(request.text(), *span) : Json();
}

Json renaming(const Request& request) {
    const auto name = request.params.at("newName").get<std::string>();
    Json changes = Json::object();
    for (const auto& [text, span] :
         request.service.names()->rename(request.query, request.offset(), name)) {
        changes[text->uri()].push_back(edit_json(*text, span, name));
    }
    return {{"changes", std::move(changes)}};
}

struct Method {
    std::string_view name;
    const char* capability;
    Answer answer;
    bool needs_names = false;

    bool is_served_by(Service& service) const { return !needs_names || service.names() != nullptr; }
};

constexpr Method methods[] = {
    {"textDocument/codeAction", "codeActionProvider", quick_fixes},
    {"textDocument/completion", "completionProvider", completions},
    {"textDocument/semanticTokens/full", "semanticTokensProvider", all_semantic_tokens},
    {"textDocument/semanticTokens/range", "semanticTokensProvider", semantic_tokens_in_range},
    {"textDocument/foldingRange", "foldingRangeProvider", folding_ranges},
    {"textDocument/selectionRange", "selectionRangeProvider", selection_ranges},
    {"textDocument/documentSymbol", "documentSymbolProvider", document_symbols},
    {"textDocument/definition", "definitionProvider", definitions, true},
    {"textDocument/references", "referencesProvider", references, true},
    {"textDocument/prepareRename", "renameProvider", renamable_range, true},
    {"textDocument/rename", "renameProvider", renaming, true},
};

}  // namespace

Answer answer_for(std::string_view method, Service& service) {
    const auto* found = std::ranges::find(methods, method, &Method::name);
    return found != std::end(methods) && found->is_served_by(service) ? found->answer : nullptr;
}

Json request_capabilities(Service& service) {
    Json all;
    for (const Method& method : methods) {
        if (method.is_served_by(service)) all[method.capability] = true;
    }
    all["completionProvider"] = Json::object();
    all["semanticTokensProvider"] = {
        {"legend", {{"tokenTypes", token_types}, {"tokenModifiers", Json::array()}}},
        {"full", true},
        {"range", true}};
    if (service.names() != nullptr) all["renameProvider"] = {{"prepareProvider", true}};
    return all;
}

}  // namespace plyx::detail::lsp
