#include "tools/lsp/protocol.hpp"

#include <algorithm>
#include <iterator>

#include "model/language/editor_hints.hpp"
#include "support/text/compose.hpp"
#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

constexpr const char* encoding_names[] = {"utf-8", "utf-16", "utf-32"};

// Returns null if the member is missing.
const Json& member_at(const Json& object, std::string_view path) {
    static const Json missing;
    const Json::json_pointer pointer{std::string(path)};
    return object.contains(pointer) ? object[pointer] : missing;
}

// The client lists its encodings with its favourite first.
Encoding choose_encoding(const Json& offered) {
    for (const Json& name : offered) {
        for (std::size_t i = 0; i < std::size(encoding_names); ++i) {
            if (name == encoding_names[i]) return static_cast<Encoding>(i);
        }
    }
    return Encoding::utf16;
}

// A client that lists no kinds knows the 18 of the protocol's first version.
std::set<int> read_kinds(const Json& offered) {
    std::set<int> kinds;
    for (const Json& kind : offered) {
        if (kind.is_number_unsigned()) kinds.insert(kind.get<int>());
    }
    for (int kind = 1; kind <= 18 && !offered.is_array(); ++kind) kinds.insert(kind);
    return kinds;
}

int number_of_symbol_kind(std::string_view kind) {
    return static_cast<int>(std::ranges::find(symbol_kinds, kind) - symbol_kinds.begin()) + 1;
}

// For each kind of symbol that the protocol added later, the nearest of the first 18.
constexpr std::pair<std::string_view, std::string_view> older_symbol_kinds[] = {
    {"object", "class"},        {"key", "property"},          {"null", "constant"},
    {"enumMember", "constant"}, {"struct", "class"},          {"event", "field"},
    {"operator", "function"},   {"typeParameter", "variable"}};

// The protocol numbers its kinds of completion otherwise than its kinds of symbol.
constexpr std::pair<std::string_view, int> completion_kinds[] = {
    {"method", 2},    {"function", 3}, {"constructor", 4}, {"field", 5},
    {"class", 7},     {"object", 7},   {"interface", 8},   {"module", 9},
    {"namespace", 9}, {"package", 9},  {"property", 10},   {"key", 10},
    {"enum", 13},     {"file", 17},    {"enumMember", 20}, {"constant", 21},
    {"struct", 22},   {"event", 23},   {"operator", 24},   {"typeParameter", 25}};

std::size_t read_count(const Json& number) {
    if (number.is_number_unsigned()) return number.get<std::size_t>();
    throw Failure(Failure::invalid_params, "a line and a character are whole numbers from 0");
}

Json point_json(Point point) {
    return {{"line", point.line}, {"character", point.character}};
}

}  // namespace

Client::Client(const Json& params) {
    if (!params.is_object()) throw Failure(Failure::invalid_params, "the parameters are an object");
    const auto offer = [&](const char* path) -> const Json& {
        return member_at(params, std::string("/capabilities/") + path);
    };
    encoding = choose_encoding(offer("general/positionEncodings"));
    takes_nested_symbols =
        offer("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true;
    takes_code_actions = offer("textDocument/codeAction/codeActionLiteralSupport").is_object();
    takes_related_information = offer("textDocument/publishDiagnostics/relatedInformation") == true;
    const Json& hover_formats = offer("textDocument/hover/contentFormat");
    takes_markdown_hovers = std::count(hover_formats.begin(), hover_formats.end(), "markdown") != 0;
    prepares_renames = offer("textDocument/rename/prepareSupport") == true;
    refreshes_semantic_tokens = offer("workspace/semanticTokens/refreshSupport") == true;
    symbol_kinds_known = read_kinds(offer("textDocument/documentSymbol/symbolKind/valueSet"));
    completion_kinds_known =
        read_kinds(offer("textDocument/completion/completionItemKind/valueSet"));

    const auto add_folder = [&](const Json& uri) {
        const auto path = uri.is_string() ? path_of(uri.get<std::string>()) : std::nullopt;
        if (path && std::ranges::count(folders, *path) == 0) folders.push_back(*path);
    };
    add_folder(member_at(params, "/rootUri"));
    for (const Json& folder : member_at(params, "/workspaceFolders"))
        add_folder(member_at(folder, "/uri"));
}

int Client::symbol_kind(std::string_view kind) const {
    const int number = number_of_symbol_kind(kind);
    for (const auto& [newer, older] : older_symbol_kinds) {
        if (newer == kind && !symbol_kinds_known.contains(number))
            return number_of_symbol_kind(older);
    }
    return number;
}

int Client::completion_kind(CompletionItem::Kind kind) const {
    constexpr int value = 12;
    const int number = static_cast<int>(kind);
    return completion_kinds_known.contains(number) ? number : value;
}

CompletionItem::Kind completion_kind_of(std::string_view symbol_kind) {
    for (const auto& [name, number] : completion_kinds) {
        if (name == symbol_kind) return static_cast<CompletionItem::Kind>(number);
    }
    return CompletionItem::Kind::variable;
}

const char* name_of(Encoding encoding) {
    return encoding_names[static_cast<std::size_t>(encoding)];
}

Point read_point(const Json& position) {
    return {read_count(position.at("line")), read_count(position.at("character"))};
}

Span read_span(const Text& text, const Json& range) {
    const Span span{text.offset_of(read_point(range.at("start"))),
                    text.offset_of(read_point(range.at("end")))};
    if (span.end < span.begin)
        throw Failure(Failure::invalid_params, "the range ends before it starts");
    return span;
}

Json range_json(const Text& text, Span span) {
    return {{"start", point_json(text.point_of(span.begin))},
            {"end", point_json(text.point_of(std::max(span.begin, span.end)))}};
}

Json edit_json(const Text& text, Span span, const std::string& replacement) {
    return {{"range", range_json(text, span)}, {"newText", replacement}};
}

Json location_json(const Location& location) {
    return {{"uri", location.text->uri()}, {"range", range_json(*location.text, location.span)}};
}

const SharedText& DiagnosticWriter::text_at(const std::string& path) {
    const auto [entry, is_new] = texts_.try_emplace(path);
    if (is_new) entry->second = workspace_.text_at_path(path);
    return entry->second;
}

template <class Placed>
bool DiagnosticWriter::is_in_document(const Placed& placed) {
    if (!document_) return false;
    const Source& source = document_->source();
    if (placed.file.empty() || placed.file == source.name()) return true;
    if (const SharedText& text = text_at(placed.file)) return text == document_;
    // The name is no file's. A hook may have parsed the document's text under a name of its own.
    if (placed.span.begin > placed.span.end || placed.span.end > source.text().size()) return false;
    const Diagnostic here = source.error(placed.span, "");
    return here.line == placed.line && here.excerpt == placed.excerpt;
}

template <class Placed>
std::optional<Location> DiagnosticWriter::locate(const Placed& placed) {
    if (is_in_document(placed)) return Location{document_, placed.span};
    const SharedText& text = text_at(placed.file);
    if (!text) return std::nullopt;
    return Location{text, text->span_at(placed.line, placed.column, placed.span)};
}

DiagnosticWriter::Written DiagnosticWriter::write(const Diagnostic& diagnostic) {
    const auto with_place = [](const auto& placed) {
        return compose("{}:{}: {}", placed.file, placed.line, placed.message);
    };
    const std::optional<Location> home = locate(diagnostic);
    if (!home && !document_) return {};
    // What lies in a file that cannot be read is shown at the start of the document.
    const auto [text, span] = home.value_or(Location{document_, {}});
    std::string message = home ? diagnostic.message : with_place(diagnostic);
    for (const std::string& note : diagnostic.notes) message += '\n' + note;
    Json json = {{"range", range_json(*text, span)},
                 {"severity", diagnostic.severity == Severity::error ? 1 : 2},
                 {"code", diagnostic.code},
                 {"source", server_name_}};
    for (const auto& note : diagnostic.related) {
        const auto place = client_.takes_related_information ? locate(note) : std::nullopt;
        if (place) {
            json["relatedInformation"].push_back(
                {{"location", location_json(*place)}, {"message", note.message}});
        } else {
            message += '\n' + with_place(note);
        }
    }
    json["message"] = std::move(message);
    return {text, std::move(json), is_in_document(diagnostic)};
}

}  // namespace plyx::detail::lsp
