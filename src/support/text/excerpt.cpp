#include "support/text/excerpt.hpp"

#include <algorithm>

#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t bytes_each_side = excerpt_reach - 4;
constexpr std::string_view ellipsis = "...";

// The part of the line that is shown around `offset`, in whole characters.
Span shown_around(std::string_view text, std::size_t offset) {
    Span shown{offset, offset};
    const auto goes_on = [&](std::size_t distance, char byte) {
        return distance < bytes_each_side + (is_continuation_byte(byte) ? 3 : 0);
    };
    while (shown.begin > 0 && text[shown.begin - 1] != '\n' &&
           (shown.begin == offset || goes_on(offset - shown.begin, text[shown.begin]))) {
        --shown.begin;
    }
    while (shown.end < text.size() && text[shown.end] != '\n' &&
           goes_on(shown.end - offset, text[shown.end])) {
        ++shown.end;
    }
    return shown;
}

}  // namespace

Diagnostic pointing_at(std::string file, std::string_view text, Span span, Position position) {
    Diagnostic result{
        .file = std::move(file), .line = position.line, .column = position.column, .span = span};
    const std::size_t begin = std::min(span.begin, text.size());
    Span shown = shown_around(text, begin);
    if (shown.begin > 0 && text[shown.begin - 1] != '\n') result.excerpt = ellipsis;
    // A BOM is shown only where the error is about it.
    if (shown.begin == 0 && text.substr(0, begin).starts_with(byte_order_mark))
        shown.begin = byte_order_mark.size();
    result.highlight.begin = result.excerpt.size() + begin - shown.begin;
    result.highlight.end = result.highlight.begin + std::clamp(span.end, begin, shown.end) - begin;
    result.excerpt += text.substr(shown.begin, shown.size());
    if (shown.end < text.size() && text[shown.end] != '\n') result.excerpt += ellipsis;
    return result;
}

}  // namespace plyx::detail
