#include "runtime/recovery/recovery.hpp"

#include <utility>
#include <vector>

namespace plyx::detail {
namespace {

// After an error, this many tokens must be shifted before another is reported.
constexpr std::size_t quiet_shifts = 3;

// The span from one to the other. An empty span adds nothing, wherever it stands.
Span covering(Span earlier, Span later) {
    if (earlier.size() == 0) return later;
    return later.size() == 0 ? earlier : Span{earlier.begin, later.end};
}

}  // namespace

Stop Recovery::advance() {
    for (;;) {
        if (!lost_) {
            const Stop stop = inner_.advance();
            const bool is_error =
                stop == Stop::syntax_error || stop == Stop::failed_rule || stop == Stop::bad_value;
            if (!is_error) return stop;
            start(stop);
        }
        if (must_discard_) {
            if (!driver_.read_token()) return Stop::needs_token;
            if (!discard_token()) return Stop::gave_up;
        }
        last_error_at_ = driver_.tokens_taken();
        driver_.count_tokens(quiet_shifts + 1);
        driver_.ends_recovery = false;
        const Span lost = *std::exchange(lost_, std::nullopt);
        if (driver_.context().has_too_many_errors() || !shift_error(lost)) return Stop::gave_up;
    }
}

// Reports a syntax error, unless it only follows from an earlier one. A failed action and a bad
// value have been reported already.
void Recovery::start(Stop cause) {
    ParseContext& context = driver_.context();
    const std::size_t taken = driver_.tokens_taken();
    const bool is_repeated = last_error_at_ == taken;
    must_discard_ = is_repeated || cause == Stop::bad_value;
    if (cause == Stop::failed_rule) {
        lost_ = {driver_.slots().top()->begin, driver_.slots().top()->end};
        driver_.pop();
        return;
    }

    const TokenMatch found = driver_.token_as_read();
    const bool is_quiet =
        last_error_at_ && taken < *last_error_at_ + quiet_shifts && !driver_.ends_recovery;
    const bool is_new = cause == Stop::syntax_error && !is_repeated && !is_quiet;
    const bool is_end = terminal_of(found) == end_terminal;
    lost_ = {driver_.token().begin, driver_.token().begin};
    driver_.trace(Step::Kind::error, terminal_of(found), found.span(), driver_.state());

    // If the input ends in an open string or comment, that is the error to report.
    const std::size_t errors_before = context.diagnostics().size();
    const bool is_explained = is_end && driver_.source().report_open_state();
    if (context.diagnostics().size() > errors_before && !context.has_too_many_errors()) {
        errors_.note_expected(context.diagnostics().back(),
                              expected_terminals(inner_, driver_, found.begin));
    }
    if (is_new && !is_explained && !context.is_suppressed(last_token().end))
        errors_.report(found, inner_);
}

// Returns false at the end of the input, which cannot be discarded.
bool Recovery::discard_token() {
    const TokenMatch token = driver_.token();
    if (terminal_of(token) == end_terminal) return false;
    driver_.trace(Step::Kind::discard, terminal_of(token), token.span(), driver_.state());
    lost_ = covering(*lost_, token.span());
    driver_.context().note_lost_token(token);
    driver_.drop_token();
    return true;
}

// Pops until a state can shift `error`, and shifts it. Returns false if there is no such state.
bool Recovery::shift_error(Span lost) {
    if (inner_.shift_error_in_fork(lost)) return true;
    const Program& program = driver_.program();
    const SlotStack& slots = driver_.slots();
    for (; !program.tables.shift_target(driver_.state(), error_terminal); driver_.pop()) {
        if (slots.empty()) return false;
        lost = covering({slots.top()->begin, slots.top()->end}, lost);
    }
    const StateId state = driver_.state();
    driver_.push({program.row_of(state), error_terminal.index, lost.begin, lost.end});
    driver_.resume_after(error_terminal, *program.tables.shift_target(state, error_terminal));
    driver_.trace(Step::Kind::shift, error_terminal, lost, state);
    return true;
}

}  // namespace plyx::detail
