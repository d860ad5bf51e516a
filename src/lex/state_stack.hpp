// The lexer's state, and the states that `push` has left open.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "input/run.hpp"
#include "input/text_needs.hpp"

namespace plyx::detail {

class StateStack {
public:
    LexerStateId current() const { return current_; }
    // `place` is the text that asks for it.
    void apply(StateChange change, Span place, Run& run) {
        ++changes_;
        if (run.options().repair) note(change, place);
        if (change.kind == StateChange::Kind::pop) return pop(place, run);
        if (change.kind == StateChange::Kind::push) {
            if (pushed_.size() >= run.max_depth()) run.stop_at_max_depth(place);
            pushed_.push_back({current_, place});
        }
        current_ = change.state;
    }
    bool is_pushed() const { return !pushed_.empty(); }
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

private:
    struct Pushed {
        LexerStateId return_to;
        Span place;
    };

    // A change, and all that it may replace.
    struct Note {
        StateChange change;
        Span place;
        LexerStateId state;
        std::size_t depth;
        Pushed top;
    };

    void pop(Span place, Run& run);
    void note(StateChange change, Span place);
    std::vector<Note> undo_from(std::size_t offset);

    LexerStateId current_ = initial_lexer_state;
    std::vector<Pushed> pushed_;
    std::size_t changes_ = 0;
    std::vector<Note> recent_;  // kept only for repairs
};

}  // namespace plyx::detail
