#include "runtime/scanner.hpp"

#include "grammar/token_name.hpp"
#include "runtime/token_values.hpp"
#include "text/cancel.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// A callback may take no text in order to switch states, but not for ever.
constexpr std::size_t max_callbacks_without_progress = 10'000;

}  // namespace

Scanner::Scanner(Run& run)
    : run_(run),
      machine_(run.machine()),
      cursor_(machine_.matcher, run.text()),
      pushed_(run.arena()),
      made_(run.arena()) {}

bool Scanner::refill() {
    run_.token_value().clear();
    made_.clear();
    while (made_.empty()) {
        stop_if_cancelled(run_.options().cancel);
        window_state_ = state_;
        if (at_end_) {
            insert(end_terminal, run_.text().size());
        } else if (special_) {
            take_special(*std::exchange(special_, std::nullopt));
        } else {
            const std::span<const Hit> hits = cursor_.scan(state_, offset_);
            next = hits.data();
            last = next + hits.size();
            offset_ = hits.back().end;
            if (hits.back().outcome >= machine_.lexicon().terminal_count) special_ = *--last;
            window_ran_ahead_ = true;
            if (next != last) return true;
        }
    }
    next = made_.data();
    last = next + made_.size();
    window_ran_ahead_ = false;
    return true;
}

void Scanner::take_special(const Hit& hit) {
    const Special special = machine_.matcher.outcomes.special(hit.outcome);
    switch (special.kind) {
        case Special::Kind::acting_rule:
            return take_match({*this, span_of(hit), special.terminal, special.rule});
        case Special::Kind::no_match:
        case Special::Kind::undecided:
            return take_illegal(hit.begin);
        case Special::Kind::end_of_text:
            return take_end();
        case Special::Kind::gave_up:
            run_.report({hit.begin, hit.begin}, "limit",
                        compose("Boost.Regex gave up on the rule {} ({}) here: the text is too "
                                "long or the pattern backtracks too much",
                                machine_.lexicon().rules[special.rule].name,
                                machine_.lexicon().rules[special.rule].place.file_and_line()));
            // Each further try would be as slow.
            run_.excuse_until(run_.text().size());
            at_end_ = true;
    }
}

void Scanner::take_match(Draft draft) {
    if (const auto& callback = machine_.tokens.callbacks[*draft.rule]) {
        run_callback(draft, *callback);
    }
    for (const StateChange change : machine_.lexicon().rules[*draft.rule].changes) {
        apply(change, draft.span);
    }
    finish(draft);
}

void Scanner::take_end() {
    at_end_ = true;
    if (const auto& callback = machine_.tokens.on_eof[state_]) {
        Draft draft{*this, {run_.text().size(), run_.text().size()}};
        run_callback(draft, *callback);
        finish(draft);
    }
}

void Scanner::run_callback(Draft& draft, const Callback& callback) {
    draft.callback = &callback;
    callback.invoke(callback.object, draft);
    if (draft.terminal && !draft.dropped) {
        check_token_value(run_, *draft.terminal, callback.place);
    } else {
        run_.token_value().clear();
    }
    if (draft.span.size() != 0) {
        callbacks_without_progress_ = 0;
    } else if (++callbacks_without_progress_ > max_callbacks_without_progress) {
        throw_grammar_error(callback.place, "no-progress",
                            compose("this callback keeps resizing its token to nothing, so the "
                                    "lexer cannot leave line {} of {}",
                                    run_.position(draft.span.begin).line, run_.input().name()));
    }
}

void Scanner::finish(const Draft& draft) {
    offset_ = static_cast<std::uint32_t>(draft.span.end);
    if (draft.terminal && !draft.dropped) made_.push_back(hit_of(*draft.terminal, draft.span));
}

void Scanner::insert(TerminalId terminal, std::size_t offset) {
    made_.push_back(hit_of(terminal, {offset, offset}));
}

void Scanner::apply(StateChange change, Span place) {
    if (change.kind == StateChange::Kind::push) pushed_.push_back({state_, place});
    if (change.kind != StateChange::Kind::pop) {
        state_ = change.state;
    } else if (pushed_.empty()) {
        run_.report(place, "unopened", "this closes something that was never opened");
        run_.excuse_until(place.begin);
    } else {
        state_ = pushed_.back().return_to;
        pushed_.pop_back();
    }
}

void Scanner::change_state(StateChange change, Span place, const Hit* first_unread) {
    if (window_ran_ahead_) {
        // The parser has read a token of every window, so there is one before `first_unread`.
        last = first_unread;
        offset_ = last[-1].end;
        special_.reset();
    }
    apply(change, place);
}

bool Scanner::report_open_state() {
    if (pushed_.empty()) return false;
    // An unclosed token inside the state has been reported, and explains this too.
    if (!run_.is_excused(run_.text().size())) {
        run_.report(pushed_.back().place, "unclosed",
                    compose("this is never closed: the input ends in the lexer state '{}'",
                            machine_.lexicon().states[state_].name),
                    Run::Cause::early_end);
    }
    pushed_.clear();
    return true;
}

LexerStateId find_lexer_state(const Lexicon& lexicon, std::string_view name, const Place& user) {
    for (const LexerStateId state : lexicon.states.ids()) {
        if (lexicon.states[state].name == name) return state;
    }
    Diagnostics unknown;
    find_state({std::string(name), user}, lexicon.states, unknown);
    throw GrammarError(unknown.all());
}

}  // namespace plyx::detail
