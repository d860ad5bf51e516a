// The members of ParseContext that follow a stream's sliding window.
#include <algorithm>
#include <utility>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/window.hpp"
#include "support/text/compose.hpp"
#include "support/text/excerpt.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {

void ParseContext::read_stream(Window& window) {
    window_ = &window;
    max_token_size_ = options_.max_token_size.value_or(std::size_t{16} << 20);
    max_depth_ = options_.max_depth.value_or(1'000'000);
    is_open_ = true;
    follow_window();
}

void ParseContext::close_stream() {
    is_open_ = false;
    follow_window();
}

void ParseContext::follow_window() {
    text_ = window_->block().text();
    text_from_ = window_->block().span().begin;
    // A write may end inside a UTF-8 character. Hiding those bytes spares the scanner that case.
    if (is_open_ && !lexicon().flags.bytes) text_.remove_suffix(unfinished_size(text_));

    std::erase_if(unfinished_excerpts_, [&](std::size_t index) {
        Diagnostic& error = diagnostics_[index];
        Diagnostic longer = pointing_into_stream(error.span);
        error.excerpt = std::move(longer.excerpt);
        error.highlight.end = std::max(error.highlight.end, longer.highlight.end);
        return is_excerpt_whole(error.span.begin);
    });
}

bool ParseContext::is_excerpt_whole(std::size_t offset) const {
    return !is_open_ || text_.size() - offset >= excerpt_reach ||
           text_.find('\n', offset) != std::string_view::npos;
}

Diagnostic ParseContext::pointing_into_stream(Span span) {
    static_assert(excerpt_reach + 4 <= TextBlock::margin);
    TextBlock* block = window_->find({span.begin, span.begin});
    if (block == nullptr) {
        return {.file = input_.name(),
                .span = span,
                .notes = {compose("it is at the offset {}, whose line the stream no longer holds: "
                                  "that is past the limit max_kept_text of {}",
                                  span.begin, options_.max_kept_text)}};
    }
    return pointing_at(input_.name(), block->text().substr(0, text_.size()), span,
                       block->lines().position(span.begin));
}

bool ParseContext::holds(Span span) const {
    return span.begin >= text_from_ || window_->find(span) != nullptr;
}

TextBlock& ParseContext::block_of(Span span) {
    if (TextBlock* block = window_->find(span)) return *block;
    stop_at_limit(span, compose("an action asks for the text that starts here, but that is further "
                                "back than the limit max_kept_text of {}",
                                options_.max_kept_text));
}

std::string_view ParseContext::earlier_text(Span span) {
    return span.size() == 0 ? "" : block_of(span).text().substr(span.begin, span.size());
}

void ParseContext::stop_at_limit(Span place, std::string message, std::string note) {
    // The parse ends even if only a search for a repair has met the limit, so it must say why.
    is_speculating = false;
    Diagnostic* error = report(place, "limit", std::move(message));
    if (error != nullptr && !note.empty()) error->notes.push_back(std::move(note));
    throw PastLimit();
}

void ParseContext::stop_at_max_depth(Span place) {
    stop_at_limit(place,
                  compose("the input nests deeper than the limit max_depth of {}", max_depth_),
                  "a right-recursive list nests too: write it left-recursive");
}

}  // namespace plyx::detail
