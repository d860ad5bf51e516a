#include "recovery/recovery.hpp"

#include <utility>
#include <vector>

#include "foresight/foresight.hpp"

namespace plyx::detail {
namespace {

// After an error, this many tokens must be shifted before another is reported.
constexpr std::size_t quiet_shifts = 3;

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
            if (!start(stop)) return Stop::gave_up;
        }
        if (must_discard_) {
            if (!driver_.read_token()) return Stop::needs_token;
            if (!discard_token()) return Stop::gave_up;
        }
        last_error_at_ = driver_.tokens_taken();
        driver_.count_tokens(quiet_shifts + 1);
        driver_.ends_recovery = false;
        const Span lost = *std::exchange(lost_, std::nullopt);
        if (driver_.run().has_too_many_errors() || !shift_error(lost)) return Stop::gave_up;
    }
}

// Reports the error, unless it only follows from another. False if the parse cannot go on.
bool Recovery::start(Stop cause) {
    Run& run = driver_.run();
    const std::size_t taken = driver_.tokens_taken();
    const bool is_repeated = last_error_at_ == taken;
    must_discard_ = is_repeated || cause == Stop::bad_value;
    if (cause == Stop::failed_rule) {
        lost_ = {driver_.slots().top()->begin, driver_.slots().top()->end};
        driver_.pop();
        return true;
    }

    const Hit found = driver_.token();
    const bool is_quiet =
        last_error_at_ && taken < *last_error_at_ + quiet_shifts && !driver_.ends_recovery;
    const bool is_news = cause == Stop::syntax_error && !is_repeated && !is_quiet;
    const bool is_end = terminal_of(found) == end_terminal;
    std::vector<TerminalId> expected;
    if (is_news || is_end) {
        expected = expected_terminals(run.grammar(), [&](TerminalId id) { return can_take(id); });
    }
    if (!inner_.keep_one_stack()) return false;
    lost_ = {found.begin, found.begin};
    driver_.trace(Step::Kind::error, terminal_of(found), found.span(), driver_.state());

    const std::size_t errors_before = run.diagnostics().size();
    const bool is_explained = is_end && driver_.source().report_open_state();
    if (run.diagnostics().size() > errors_before && !run.has_too_many_errors()) {
        errors_.note_expected(run.diagnostics().back(), expected);
    }
    if (is_news && !is_explained && !run.is_excused(driver_.slots().top()->end)) {
        const std::size_t depth = driver_.shifted_depth();
        const Slot& previous = driver_.shifted_slot(depth);
        errors_.report(found, expected,
                       {{previous.begin, previous.end}, depth, [this](std::size_t at) {
                            return driver_.shifted_state(at);
                        }});
    }
    return true;
}

// False at the end of the input.
bool Recovery::discard_token() {
    const Hit token = driver_.token();
    if (terminal_of(token) == end_terminal) return false;
    driver_.trace(Step::Kind::discard, terminal_of(token), token.span(), driver_.state());
    lost_ = covering(*lost_, token.span());
    driver_.run().note_lost_token(token);
    driver_.drop_token();
    return true;
}

// Pops until a state can shift `error`, and shifts it.
bool Recovery::shift_error(Span lost) {
    const Program& program = driver_.program();
    const SlotStack& slots = driver_.slots();
    for (; !program.tables.shift_target(driver_.state(), error_terminal); driver_.pop()) {
        if (slots.empty()) return false;
        lost = covering({slots.top()->begin, slots.top()->end}, lost);
    }
    const StateId state = driver_.state();
    driver_.push({program.mark_of(state), error_terminal.index, lost.begin, lost.end});
    driver_.resume_after(error_terminal, *program.tables.shift_target(state, error_terminal));
    driver_.trace(Step::Kind::shift, error_terminal, lost, state);
    return true;
}

}  // namespace plyx::detail
