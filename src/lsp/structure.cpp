#include "lsp/structure.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "language/editor_hints.hpp"

namespace plyx::detail::lsp {
namespace {

// Writing JSON recurses on its depth, and so does reading it in many clients.
constexpr std::size_t max_answer_depth = 40;

std::size_t index_of(std::string_view name, std::span<const std::string_view> names) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

// Five numbers for each token, of which the first two count from the token before. Few clients
// take a token of several lines, so each line gets its own.
Json semantic_tokens(const Request& request, Span asked) {
    const Text& text = request.text();
    std::vector<std::size_t> data;
    Point last;
    for (const auto& [span, type] : request.service.colours(request.query)) {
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

// Takes from the front the headings that are at least that deep.
Json nested_symbols(const Text& text, std::span<const Heading>& headings, std::size_t depth) {
    Json symbols = Json::array();
    while (!headings.empty() && headings.front().depth >= depth) {
        const Heading& heading = headings.front();
        headings = headings.subspan(1);
        Json symbol = {{"name", heading.name},
                       {"kind", index_of(heading.kind, symbol_kinds) + 1},
                       {"range", range_json(text, heading.span)},
                       {"selectionRange", range_json(text, heading.name_span)}};
        if (depth < max_answer_depth)
            symbol["children"] = nested_symbols(text, headings, depth + 1);
        symbols.push_back(std::move(symbol));
    }
    return symbols;
}

}  // namespace

Json all_semantic_tokens(const Request& request) {
    return semantic_tokens(request, {0, request.text().source().text().size()});
}

Json semantic_tokens_in_range(const Request& request) {
    return semantic_tokens(request, read_span(request.text(), request.params.at("range")));
}

// Editors fold whole lines: a line opens at most one fold, and then is not the last of another.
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
    const std::vector<Heading> headings = request.service.outline(request.query);
    std::span<const Heading> rest = headings;
    if (request.nests_symbols) return nested_symbols(request.text(), rest, 0);
    Json symbols = Json::array();
    for (const Heading& heading : headings) {
        symbols.push_back({{"name", heading.name},
                           {"kind", index_of(heading.kind, symbol_kinds) + 1},
                           {"location", locations_json({{request.query.text, heading.span}})[0]}});
    }
    return symbols;
}

}  // namespace plyx::detail::lsp
