// Lists the parts of a stream's earlier text that must be kept. Before the stream frees text, the
// lexer and the parser each add what they may still read, much as a garbage collector marks its
// roots.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "plyx/span.hpp"
#include "runtime/input/text_block.hpp"

namespace plyx::detail {

class LiveText {
public:
    struct Part {
        Span span;
        bool is_viewed;  // True if a value points into it, so that it must not move.
    };

    // Each of the next three functions also keeps what an error there would show: its line, column
    // and excerpt.
    void keep(Span span) { add({span, false}); }
    void keep_viewed(Span span) { add({span, true}); }
    void keep_place(std::size_t offset) { keep({offset, offset}); }
    // Keeps all the text from `offset` on, in one contiguous piece.
    void keep_from(std::size_t offset) { from_ = std::min(from_, offset); }

    std::vector<Part>& spans() { return spans_; }
    std::size_t from() const { return from_; }
    // The number of spans before they were merged, which tells what collecting them cost.
    std::size_t count() const { return count_; }

private:
    // The spans of the parser's stack arrive in order, so most can be merged with the last one.
    void add(Part kept) {
        ++count_;
        kept.span.end += TextBlock::margin;
        Part* const last = spans_.empty() ? nullptr : &spans_.back();
        if (last == nullptr || kept.span.begin < last->span.begin ||
            kept.span.begin > last->span.end) {
            return spans_.push_back(kept);
        }
        last->span.end = std::max(last->span.end, kept.span.end);
        last->is_viewed = last->is_viewed || kept.is_viewed;
    }

    std::vector<Part> spans_;
    std::size_t from_ = ~std::size_t{0};
    std::size_t count_ = 0;
};

}  // namespace plyx::detail
