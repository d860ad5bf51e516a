// The lexer's state, and the states that `push` has left open.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "input/run.hpp"
#include "input/text_needs.hpp"

namespace plyx::detail {

class StateStack {
    // A change, and what it replaces.
    struct Note {
        StateChange change;
        Span place;
        LexerStateId state;
        std::size_t top;
    };

public:
    // Only for a run with repair. Its size does not depend on the depth.
    struct Snapshot {
        LexerStateId current;
        std::size_t top;
        std::size_t pushes;
        std::size_t changes;
        std::vector<Note> recent;
    };

    LexerStateId current() const { return current_; }
    // `place` is the text that asks for it.
    void apply(StateChange change, Span place, Run& run) {
        ++changes_;
        if (run.options().repair) note(change, place);
        if (change.kind == StateChange::Kind::pop) return pop(place, run);
        if (change.kind == StateChange::Kind::push) {
            if (depth() >= run.max_depth()) run.stop_at_max_depth(place);
            pushed_.push_back({current_, place, top_, depth() + 1});
            top_ = pushed_.size();
        }
        current_ = change.state;
    }
    bool is_pushed() const { return top_ != 0; }
    // The text that has pushed the present state.
    Span opener() const { return top().place; }
    // Reports a pushed state that is still open, and says if there was one.
    bool report_open(Run& run);
    void add_needs(TextNeeds& needs) const;
    // Rises with each change.
    std::size_t changes() const { return changes_; }

    // Leaves a pushed state at `offset`, where its line ends, and reports that.
    void close_at_line_end(std::size_t offset, Run& run);
    // Makes the states those that a repaired input would have left: see `TokenSource::amend`.
    void amend(std::span<const Amendment> tokens, Run& run);
    void splice(const Splice& change, Run& run);
    Snapshot snapshot() const { return {current_, top_, pushed_.size(), changes_, recent_}; }
    // Those that were taken after it become invalid.
    void restore(const Snapshot& earlier);

private:
    struct Pushed {
        LexerStateId return_to;
        Span place;
        std::size_t below;  // `top_` before it
        std::size_t depth;
    };

    const Pushed& top() const { return pushed_[top_ - 1]; }
    std::size_t depth_at(std::size_t top) const { return top == 0 ? 0 : pushed_[top - 1].depth; }
    std::size_t depth() const { return depth_at(top_); }
    void pop(Span place, Run& run);
    void note(StateChange change, Span place);
    std::vector<Note> undo_from(std::size_t offset);

    LexerStateId current_ = initial_lexer_state;
    // Under repair those that were popped stay too, so that going back is only setting `top_`.
    std::vector<Pushed> pushed_;
    std::size_t top_ = 0;  // one past its index; 0 if no state is pushed
    std::size_t changes_ = 0;
    std::vector<Note> recent_;  // kept only for repairs
};

}  // namespace plyx::detail
