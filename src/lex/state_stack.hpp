// The lexer's state, and the states that `push` has left open.
#pragma once

#include <string_view>
#include <vector>

#include "input/run.hpp"

namespace plyx::detail {

class StateStack {
public:
    LexerStateId current() const { return current_; }
    // `place` is the text that asks for it.
    void apply(StateChange change, Span place, Run& run) {
        ++changes_;
        if (change.kind == StateChange::Kind::pop) return pop(place, run);
        if (change.kind == StateChange::Kind::push) pushed_.push_back({current_, place});
        current_ = change.state;
    }
    bool is_pushed() const { return !pushed_.empty(); }
    // Reports a pushed state that is still open, and says if there was one.
    bool report_open(Run& run);
    // Rises with each change.
    std::size_t changes() const { return changes_; }

private:
    struct Pushed {
        LexerStateId return_to;
        Span place;
    };

    void pop(Span place, Run& run);

    LexerStateId current_ = initial_lexer_state;
    std::vector<Pushed> pushed_;
    std::size_t changes_ = 0;
};

}  // namespace plyx::detail
