// The protocol's small structures, to and from JSON. The readers throw if their JSON is malformed.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

using Json = nlohmann::json;

// What the client said of itself in `initialize`. The server sends nothing that it did not offer.
struct Client {
    explicit Client(const Json& params);

    // Each returns the protocol's number for a kind, or for a similar kind that the client knows.
    int symbol_kind(std::string_view kind) const;
    int completion_kind(CompletionItem::Kind kind) const;

    Encoding encoding;
    std::vector<std::string> folders;
    bool takes_nested_symbols;
    bool takes_code_actions;
    bool takes_related_information;
    bool takes_markdown_hovers;
    bool prepares_renames;
    bool refreshes_semantic_tokens;
    std::set<int> symbol_kinds_known, completion_kinds_known;
};

const char* name_of(Encoding encoding);

Point read_point(const Json& position);
Span read_span(const Text& text, const Json& range);

Json range_json(const Text& text, Span span);
Json edit_json(const Text& text, Span span, const std::string& replacement);
Json location_json(const Location& location);

// Finds the file of each diagnostic and of each of its notes, and writes them for the client.
class DiagnosticWriter {
public:
    // `document` is the one that was checked. It is null if the diagnostics come from no document.
    DiagnosticWriter(const Client& client, const std::string& server_name,
                     const Workspace& workspace, SharedText document)
        : client_(client),
          server_name_(server_name),
          workspace_(workspace),
          document_(std::move(document)) {}

    struct Written {
        SharedText text;  // where to show it; null if there is no such place
        Json json;
        bool is_in_document = false;  // its span and its edits count in the document
    };
    Written write(const Diagnostic& diagnostic);

private:
    template <class Placed>
    bool is_in_document(const Placed& placed);
    template <class Placed>
    std::optional<Location> locate(const Placed& placed);
    const SharedText& text_at(const std::string& path);

    const Client& client_;
    const std::string& server_name_;
    const Workspace& workspace_;
    SharedText document_;
    std::map<std::string, SharedText> texts_;  // by path, so that each file is read once
};

}  // namespace plyx::detail::lsp
