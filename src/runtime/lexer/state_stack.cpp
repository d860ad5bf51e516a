#include "runtime/lexer/state_stack.hpp"

#include "support/text/compose.hpp"

namespace plyx::detail {

void StateStack::pop(Span place, ParseContext& context) {
    if (!is_pushed()) {
        context.report(place, "unopened", "this closes something that was never opened");
        context.suppress_errors_until(place.begin);
    } else {
        current_ = top().return_to;
        top_ = top().below;
        pushed_.resize(std::max(top_, saved_entries_));
    }
}

void StateStack::mark_live_text(LiveText& live) const {
    for (const Pushed& open : pushed_) live.keep_place(open.place.begin);
}

bool StateStack::report_open(ParseContext& context) {
    if (!is_pushed()) return false;
    // An unclosed token inside the state has been reported, and explains this too.
    if (!context.is_suppressed(context.text().size())) {
        context.report(top().place, "unclosed",
                       current_ == initial_lexer_state
                           ? "this is never closed"
                           : compose("this is never closed: the input ends in the lexer state '{}'",
                                     context.lexicon().states[current_].name),
                       ParseContext::Cause::early_end);
    }
    top_ = 0;
    return true;
}

}  // namespace plyx::detail
