#include "lsp/wire.hpp"

#include <algorithm>

#include "lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

std::size_t read_count(const Json& number) {
    if (number.is_number_unsigned()) return number.get<std::size_t>();
    throw Failure(Failure::invalid_params, "a line and a character are whole numbers from 0");
}

Json point_json(Point point) {
    return {{"line", point.line}, {"character", point.character}};
}

}  // namespace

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

Json locations_json(const std::vector<Location>& locations) {
    Json all = Json::array();
    for (const auto& [text, span] : locations)
        all.push_back({{"uri", text->uri()}, {"range", range_json(*text, span)}});
    return all;
}

Json diagnostic_json(const Text& text, const Diagnostic& diagnostic, const std::string& server) {
    std::string message = diagnostic.message;
    for (const std::string& note : diagnostic.notes) message += '\n' + note;
    return {{"range", range_json(text, diagnostic.span)},
            {"severity", diagnostic.severity == Severity::error ? 1 : 2},
            {"code", diagnostic.code},
            {"source", server},
            {"message", std::move(message)}};
}

}  // namespace plyx::detail::lsp
