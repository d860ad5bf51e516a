#include "lex/state_stack.hpp"

#include "text/compose.hpp"

namespace plyx::detail {

void StateStack::pop(Span place, Run& run) {
    if (!is_pushed()) {
        run.report(place, "unopened", "this closes something that was never opened");
        run.excuse_until(place.begin);
    } else {
        current_ = top().return_to;
        top_ = top().below;
        if (!run.options().repair) pushed_.resize(top_);
    }
}

void StateStack::add_needs(TextNeeds& needs) const {
    for (const Pushed& open : pushed_) needs.keep_place(open.place.begin);
}

bool StateStack::report_open(Run& run) {
    if (!is_pushed()) return false;
    // An unclosed token inside the state has been reported, and explains this too.
    if (!run.is_excused(run.text().size())) {
        run.report(top().place, "unclosed",
                   compose("this is never closed: the input ends in the lexer state '{}'",
                           run.lexicon().states[current_].name),
                   Run::Cause::early_end);
    }
    top_ = 0;
    return true;
}

}  // namespace plyx::detail
