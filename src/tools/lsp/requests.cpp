#include "tools/lsp/requests.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "model/language/editor_hints.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::lsp {
namespace {

// Quick fixes.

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
    if (!request.client.takes_code_actions || !wants_fixes(request.params)) return fixes;
    DiagnosticWriter writer(request.client, request.server_name, request.query.workspace,
                            request.query.text);
    for (const Diagnostic& diagnostic : request.diagnostics()) {
        if (diagnostic.edits.empty()) continue;
        if (!is_near(diagnostic) && std::ranges::none_of(diagnostic.edits, is_near)) continue;
        DiagnosticWriter::Written written = writer.write(diagnostic);
        if (!written.is_in_document) continue;
        Json fix = {{"title", title_of_fix(text, diagnostic)}, {"kind", "quickfix"}};
        fix["diagnostics"].push_back(std::move(written.json));
        for (const auto& edit : diagnostic.edits)
            fix["edit"]["changes"][text.uri()].push_back(edit_json(text, edit.span, edit.text));
        fixes.push_back(std::move(fix));
    }
    return fixes;
}

// Completion and names.

Json completions(const Request& request) {
    Json items = Json::array();
    for (const CompletionItem& item : request.service.complete(request.query, request.offset())) {
        items.push_back({{"label", item.text},
                         {"kind", request.client.completion_kind(item.kind)},
                         {"textEdit", edit_json(request.text(), item.replaced, item.text)}});
        if (!item.detail.empty()) items.back()["detail"] = item.detail;
    }
    return items;
}

Json locations_json(const std::vector<Location>& locations) {
    Json all = Json::array();
    for (const Location& location : locations) all.push_back(location_json(location));
    return all;
}

Json definitions(const Request& request) {
    return locations_json(request.service.definitions(request.query, request.offset()));
}

Json references(const Request& request) {
    const bool with_definitions =
        request.params.value(Json::json_pointer("/context/includeDeclaration"), true);
    return locations_json(
        request.service.references(request.query, request.offset(), with_definitions));
}

Json renamable_range(const Request& request) {
    const auto span = request.service.renamable(request.query, request.offset());
    return span ? range_json(request.text(), *span) : Json();
}

Json renaming(const Request& request) {
    const auto name = request.params.at("newName").get<std::string>();
    Json changes = Json::object();
    for (const auto& [text, span] : request.service.rename(request.query, request.offset(), name)) {
        changes[text->uri()].push_back(edit_json(*text, span, name));
    }
    return {{"changes", std::move(changes)}};
}

// A fence that is longer than any run of backticks in the code keeps all of that as text.
std::string in_code_block(const std::string& code) {
    std::string fence = "```";
    while (code.find(fence) != std::string::npos) fence += fence;
    return compose("{}\n{}\n{}", fence, code, fence);
}

Json hovering(const Request& request) {
    const std::string code = request.service.hover(request.query, request.offset());
    if (code.empty()) return nullptr;
    const bool is_markdown = request.client.takes_markdown_hovers;
    return {{"contents",
             {{"kind", is_markdown ? "markdown" : "plaintext"},
              {"value", is_markdown ? in_code_block(code) : code}}}};
}

// Formatting.

// Returns the one edit that turns `before` into `after`. It leaves out their common start and end,
// so that the cursor and the marks there stay where they are.
Edit difference_of(std::string_view before, std::string_view after) {
    const auto cuts_character = [&](std::size_t offset) {
        return offset < before.size() && is_continuation_byte(before[offset]);
    };
    std::size_t head = 0, tail = 0;
    const std::size_t shorter = std::min(before.size(), after.size());
    while (head < shorter && before[head] == after[head]) ++head;
    while (head > 0 && cuts_character(head)) --head;
    while (head + tail < shorter && before.rbegin()[tail] == after.rbegin()[tail]) ++tail;
    while (cuts_character(before.size() - tail)) --tail;
    return {{head, before.size() - tail},
            std::string(after.substr(head, after.size() - head - tail))};
}

std::string with_crlf(std::string_view text) {
    std::string written;
    for (const char byte : text) {
        if (byte == '\n' && !written.ends_with('\r')) written += '\r';
        written += byte;
    }
    return written;
}

Json formatting(const Request& request) {
    const Text& text = request.text();
    Edit edit = difference_of(text.source().text(), request.service.format(request.query));
    if (edit.span.size() == 0 && edit.text.empty()) return Json::array();
    if (text.written().find("\r\n") != std::string_view::npos) edit.text = with_crlf(edit.text);
    return Json::array({edit_json(text, edit.span, edit.text)});
}

// The structure of a document.

// Writing JSON recurses on its depth, and so does reading it in many clients.
constexpr std::size_t max_answer_depth = 40;

std::size_t index_of(std::string_view name, std::span<const std::string_view> names) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

// The protocol has five numbers for each token, and the first two are relative to the token before.
// Few clients take a token of several lines, so such a token is cut into one for each line.
Json semantic_tokens(const Request& request, Span asked) {
    const Text& text = request.text();
    std::vector<std::size_t> data;
    Point last;
    for (const auto& [span, type] : request.service.semantic_tokens(request.query)) {
        if (span.end <= asked.begin || span.begin >= asked.end) continue;
        for (std::size_t begin = span.begin; begin < span.end;) {
            const Point start = text.point_of(begin);
            const std::size_t end = std::min(span.end, text.line(start.line).end);
            if (end > begin) {
                data.insert(data.end(),
                            {start.line - last.line,
                             start.character - (start.line == last.line ? last.character : 0),
                             text.point_of(end).character - start.character,
                             index_of(type, token_types), 0});
                last = start;
            }
            begin = end + 1;
        }
    }
    Json answer;
    answer["data"] = data;
    return answer;
}

bool starts_line(const Text& text, std::size_t offset) {
    const std::string_view before =
        text.source().text({text.line(text.line_of(offset)).begin, offset});
    return before.find_last_not_of(" \t") == std::string_view::npos;
}

// Takes the symbols that are at least `depth` deep off the front of a flat list, and nests them.
Json nested_symbols(const Request& request, std::span<const DocumentSymbol>& outline,
                    std::size_t depth) {
    const Text& text = request.text();
    Json symbols = Json::array();
    while (!outline.empty() && outline.front().depth >= depth) {
        const DocumentSymbol& entry = outline.front();
        outline = outline.subspan(1);
        Json symbol = {{"name", entry.name},
                       {"kind", request.client.symbol_kind(entry.kind)},
                       {"range", range_json(text, entry.span)},
                       {"selectionRange", range_json(text, entry.name_span)}};
        if (depth < max_answer_depth)
            symbol["children"] = nested_symbols(request, outline, depth + 1);
        symbols.push_back(std::move(symbol));
    }
    return symbols;
}

Json all_semantic_tokens(const Request& request) {
    return semantic_tokens(request, {0, request.text().source().text().size()});
}

Json semantic_tokens_in_range(const Request& request) {
    return semantic_tokens(request, read_span(request.text(), request.params.at("range")));
}

// Editors fold whole lines. So a line opens at most one fold, and a fold that would end on such a
// line, as at `} else {`, ends on the line before.
Json folding_ranges(const Request& request) {
    const Text& text = request.text();
    struct End {
        std::size_t line;
        bool is_comment;
    };
    std::map<std::size_t, End> ends;                              // by the first line
    std::optional<std::pair<std::size_t, std::size_t>> comments;  // their first and last lines
    for (const auto& [span, is_comment] : request.service.folds(request.query)) {
        const std::size_t size = text.source().text(span).find_last_not_of(" \t\r\n") + 1;
        const std::size_t first = text.line_of(span.begin), last = text.line_of(span.begin + size);
        if (is_comment && starts_line(text, span.begin)) {
            // Comments on lines of their own fold together.
            if (!comments || comments->second + 1 != first) comments = {first, last};
            comments->second = last;
            if (last > comments->first) ends[comments->first] = {last, true};
        } else if (last > first) {
            ends.try_emplace(first, End{last, is_comment});
        }
    }
    Json ranges = Json::array();
    for (const auto& [first, end] : ends) {
        const std::size_t last = end.line - (ends.contains(end.line) ? 1 : 0);
        if (last == first) continue;
        ranges.push_back({{"startLine", first}, {"endLine", last}});
        if (end.is_comment) ranges.back()["kind"] = "comment";
    }
    return ranges;
}

Json selection_ranges(const Request& request) {
    const Text& text = request.text();
    Json ranges = Json::array();
    for (const Json& position : request.params.at("positions").get_ref<const Json::array_t&>()) {
        const std::size_t offset = text.offset_of(read_point(position));
        std::vector<Span> spans = request.service.enclosing(request.query, offset);
        spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
        if (spans.empty()) spans.push_back({offset, offset});
        spans.resize(std::min(spans.size(), max_answer_depth));
        Json outer;
        for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
            Json inner = {{"range", range_json(text, *span)}};
            if (!outer.is_null()) inner["parent"] = std::move(outer);
            outer = std::move(inner);
        }
        ranges.push_back(std::move(outer));
    }
    return ranges;
}

Json document_symbols(const Request& request) {
    const std::vector<DocumentSymbol> outline = request.service.outline(request.query);
    std::span<const DocumentSymbol> rest = outline;
    if (request.client.takes_nested_symbols) return nested_symbols(request, rest, 0);
    Json symbols = Json::array();
    for (const DocumentSymbol& entry : outline) {
        symbols.push_back({{"name", entry.name},
                           {"kind", request.client.symbol_kind(entry.kind)},
                           {"location", location_json({request.query.text, entry.span})}});
    }
    return symbols;
}

struct Method {
    std::string_view name;
    const char* capability;
    Handler handler;
    std::optional<Feature> feature = {};

    bool is_served_by(const Service& service) const { return !feature || service.offers(*feature); }
};

constexpr Method methods[] = {
    {"textDocument/codeAction", "codeActionProvider", quick_fixes},
    {"textDocument/completion", "completionProvider", completions},
    {"textDocument/semanticTokens/full", "semanticTokensProvider", all_semantic_tokens},
    {"textDocument/semanticTokens/range", "semanticTokensProvider", semantic_tokens_in_range},
    {"textDocument/foldingRange", "foldingRangeProvider", folding_ranges},
    {"textDocument/selectionRange", "selectionRangeProvider", selection_ranges},
    {"textDocument/documentSymbol", "documentSymbolProvider", document_symbols},
    {"textDocument/definition", "definitionProvider", definitions, Feature::definition},
    {"textDocument/references", "referencesProvider", references, Feature::references},
    {"textDocument/prepareRename", "renameProvider", renamable_range, Feature::rename},
    {"textDocument/rename", "renameProvider", renaming, Feature::rename},
    {"textDocument/hover", "hoverProvider", hovering, Feature::hover},
    {"textDocument/formatting", "documentFormattingProvider", formatting, Feature::format},
};

}  // namespace

Handler handler_for(std::string_view method, Service& service) {
    const auto* found = std::ranges::find(methods, method, &Method::name);
    return found != std::end(methods) && found->is_served_by(service) ? found->handler : nullptr;
}

Json server_capabilities(Service& service, const Client& client) {
    constexpr int incremental = 2;
    Json all = {{"positionEncoding", name_of(client.encoding)},
                {"textDocumentSync", {{"openClose", true}, {"change", incremental}}}};
    for (const Method& method : methods) {
        if (method.is_served_by(service)) all[method.capability] = true;
    }
    if (!client.takes_code_actions) all.erase("codeActionProvider");
    all["completionProvider"] = Json::object();
    for (const char trigger : service.trigger_characters())
        all["completionProvider"]["triggerCharacters"].push_back(std::string(1, trigger));
    all["semanticTokensProvider"] = {
        {"legend", {{"tokenTypes", token_types}, {"tokenModifiers", Json::array()}}},
        {"full", true},
        {"range", true}};
    if (service.offers(Feature::rename) && client.prepares_renames)
        all["renameProvider"] = {{"prepareProvider", true}};
    return all;
}

}  // namespace plyx::detail::lsp
