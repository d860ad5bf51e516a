// What the parts of a run may still ask of a stream's past.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "input/text_block.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

class TextNeeds {
public:
    struct Need {
        Span span;
        bool is_viewed;  // a value points at it, so a copy will not do
    };

    // Each keeps the place too: its line, its column and its excerpt.
    void keep(Span span) { add({span, false}); }
    void keep_viewed(Span span) { add({span, true}); }
    void keep_place(std::size_t offset) { keep({offset, offset}); }
    // All the text from there on, in one piece.
    void keep_from(std::size_t offset) { from_ = std::min(from_, offset); }

    std::vector<Need>& spans() { return spans_; }
    std::size_t from() const { return from_; }
    // A measure of the work that it took to collect them.
    std::size_t count() const { return count_; }

private:
    // Those of a stack come in order, and most are next to each other.
    void add(Need need) {
        ++count_;
        need.span.end += TextBlock::margin;
        Need* const last = spans_.empty() ? nullptr : &spans_.back();
        if (last == nullptr || need.span.begin < last->span.begin ||
            need.span.begin > last->span.end) {
            return spans_.push_back(need);
        }
        last->span.end = std::max(last->span.end, need.span.end);
        last->is_viewed = last->is_viewed || need.is_viewed;
    }

    std::vector<Need> spans_;
    std::size_t from_ = ~std::size_t{0};
    std::size_t count_ = 0;
};

}  // namespace plyx::detail
