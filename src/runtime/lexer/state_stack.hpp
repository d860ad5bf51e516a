// The lexer's current state, and the states to which `pop` returns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/input/live_text.hpp"
#include "runtime/input/parse_context.hpp"

namespace plyx::detail {

// The pushed states are a linked list inside one vector. An entry that was saved is never
// overwritten, so saving and restoring take constant time at any depth.
class StateStack {
public:
    struct Saved {
        LexerStateId current = initial_lexer_state;
        std::size_t top = 0;
        std::uint64_t hash = 0;  // of the states to return to
        Span opener = {};        // the text that pushed the current state

        bool is_pushed() const { return top != 0; }
        friend bool operator==(const Saved& a, const Saved& b) {
            return a.current == b.current && a.hash == b.hash;
        }
    };

    LexerStateId current() const { return current_; }
    bool is_pushed() const { return top_ != 0; }
    // A hash of the current state and of those below it.
    std::uint64_t identity() const { return hash() + current_.index; }
    // The number of changes so far.
    std::size_t changes() const { return changes_; }

    // The token that pushed the current state, which must be a pushed one.
    Span opener() const { return top().place; }

    // `place` is the text that asks for the change.
    void apply(StateChange change, Span place, ParseContext& context) {
        ++changes_;
        if (change.kind == StateChange::Kind::pop) return pop(place, context);
        if (change.kind == StateChange::Kind::push) {
            const std::size_t depth = is_pushed() ? top().depth : 0;
            if (depth >= context.max_depth()) context.stop_at_max_depth(place);
            pushed_.push_back({current_, place, top_, depth + 1,
                               (hash() + current_.index + 1) * 0x9e3779b97f4a7c15});
            top_ = pushed_.size();
        }
        current_ = change.state;
    }
    // Reports a pushed state that is still open at the end of the input, and says if there was one.
    bool report_open(ParseContext& context);
    // Keeps the line and column of each token that pushed a state, which `report_open` may need.
    void mark_live_text(LiveText& live) const;

    Saved save() {
        saved_entries_ = std::max(saved_entries_, top_);
        return {current_, top_, hash(), is_pushed() ? top().place : Span()};
    }
    void restore(const Saved& saved) {
        ++changes_;
        current_ = saved.current;
        top_ = saved.top;
    }

private:
    struct Pushed {
        LexerStateId return_to;
        Span place;
        std::size_t below;  // `top_` before the push
        std::size_t depth;
        std::uint64_t hash;
    };

    const Pushed& top() const { return pushed_[top_ - 1]; }
    std::uint64_t hash() const { return is_pushed() ? top().hash : 0; }
    void pop(Span place, ParseContext& context);

    LexerStateId current_ = initial_lexer_state;
    std::vector<Pushed> pushed_;
    std::size_t top_ = 0;  // one past the index of the top entry, or 0 if no state is pushed
    std::size_t saved_entries_ = 0;
    std::size_t changes_ = 0;
};

}  // namespace plyx::detail
