#include "runtime/tree/comments.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/utf8.hpp"

namespace plyx {

const Comment& Comments::operator[](std::size_t index) const {
    if (index < size_) return begin()[index];
    throw std::out_of_range(detail::compose("plyx: there are only {} comments here", size_));
}

namespace detail {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";
constexpr std::string_view blanks_in_a_line = " \t\r\f\v";

// Where the run of `characters` that ends at `offset` begins.
std::size_t skip_back(std::string_view text, std::size_t offset, std::string_view characters) {
    return text.substr(0, offset).find_last_not_of(characters) + 1;
}

std::size_t skip_ahead(std::string_view text, std::size_t offset, std::string_view characters) {
    return std::min(text.find_first_not_of(characters, offset), text.size());
}

// A pattern may take in the blanks before a comment, and the line breaks after it.
Comment trimmed_comment(std::string_view text, Span span) {
    text = text.substr(0, span.end);
    const std::size_t begin = skip_ahead(text, span.begin, blanks);
    const std::size_t end = text.find_first_of("\r\n", skip_back(text, span.end, blanks));
    return {text.substr(0, end).substr(begin), begin};
}

bool starts_its_line(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, skip_back(text, offset, blanks_in_a_line));
    return before.empty() || before.ends_with('\n') || before == byte_order_mark;
}

// The first comment that does not end by `offset`.
auto first_after(std::span<const Comment> all, std::size_t offset) {
    return std::ranges::partition_point(
        all, [&](const Comment& comment) { return comment.span().end <= offset; });
}

}  // namespace

bool is_blank_text(std::string_view text) {
    return text.find_first_not_of(blanks) == std::string_view::npos;
}

// A comment may be matched in pieces: `/*` enters a lexer state, whose rules drop the text, and
// `*/` leaves it. So a piece that brings the lexer back to where it was before an earlier one joins
// all from that one on, unless a token lies between them.
std::vector<Comment> find_comments(std::string_view text,
                                   std::span<const ParseContext::Trivia> dropped) {
    std::vector<Span> spans;
    // For the states that a piece has left: the index of that piece in `spans`.
    std::map<std::uint64_t, std::size_t> openers;
    std::size_t last_end = 0;
    for (const ParseContext::Trivia& piece : dropped) {
        if (!piece.rule) continue;
        if (!openers.empty() && skip_back(text, piece.span.begin, blanks) > last_end)
            openers.clear();
        last_end = piece.span.end;
        const bool switches = piece.states_before != piece.states_after;
        if (const auto opener = switches ? openers.find(piece.states_after) : openers.end();
            opener != openers.end() && opener->second < spans.size()) {
            spans.resize(opener->second + 1);
            spans.back().end = piece.span.end;
            openers.erase(opener);
        } else if (!is_blank_text(text.substr(piece.span.begin, piece.span.size()))) {
            if (switches) openers[piece.states_before] = spans.size();
            spans.push_back(piece.span);
        }
    }
    std::vector<Comment> comments;
    comments.reserve(spans.size());
    for (const Span span : spans) comments.push_back(trimmed_comment(text, span));
    return comments;
}

std::span<const Comment> leading_comments(std::string_view text, std::span<const Comment> all,
                                          std::size_t offset) {
    const auto last = first_after(all, offset);
    auto first = last;
    auto on_own_line = last;
    for (; first != all.begin(); --first) {
        const Span earlier = std::prev(first)->span();
        if (skip_back(text, offset, blanks) > earlier.end) break;
        if (std::count(text.begin() + earlier.end, text.begin() + offset, '\n') > 1) break;
        offset = earlier.begin;
        if (starts_its_line(text, offset)) on_own_line = std::prev(first);
    }
    return {on_own_line, last};
}

std::optional<Comment> trailing_comment(std::string_view text, std::span<const Comment> all,
                                        Span span) {
    if (span.size() == 0) return std::nullopt;
    // Where a line break is a token, the node may end with one, and hold the comment itself.
    auto next = first_after(all, span.end);
    std::size_t end = skip_back(text, span.end, blanks);
    while (next != all.begin() && std::prev(next)->span().end >= end && end > span.begin) {
        --next;
        end = skip_back(text, next->span().begin, blanks);
    }
    if (end <= span.begin) return std::nullopt;

    std::optional<Comment> found;
    end = skip_ahead(text, end, blanks_in_a_line);
    const bool is_at_comment = next != all.end() && next->span().begin == end;
    if (!is_at_comment && end < text.size() && (text[end] == ',' || text[end] == ';'))
        end = skip_ahead(text, end + 1, blanks_in_a_line);
    for (; next != all.end() && next->span().begin == end; ++next) {
        found = *next;
        if (next->text().find('\n') != std::string_view::npos) return found;
        end = skip_ahead(text, next->span().end, blanks_in_a_line);
    }
    return end == text.size() || text[end] == '\n' ? found : std::nullopt;
}

Comments comments_before(const ParseContext& context, std::size_t offset) {
    const std::string_view text = context.text();
    const auto last = std::ranges::partition_point(
        context.trivia,
        [&](const ParseContext::Trivia& piece) { return piece.span.end <= offset; });
    // Only what was dropped since the token before `offset` matters.
    auto first = last;
    for (std::size_t at = offset; first != context.trivia.begin() &&
                                  std::prev(first)->span.end >= skip_back(text, at, blanks);
         at = first->span.begin) {
        --first;
    }
    const std::vector<Comment> nearby = find_comments(text, {first, last});
    const std::span<const Comment> leading = leading_comments(text, nearby, offset);
    if (leading.empty()) return {};
    const auto kept = std::make_shared<const std::vector<Comment>>(leading.begin(), leading.end());
    return Access::make<Comments>(kept, *kept);
}

}  // namespace detail
}  // namespace plyx
