// Recovery by `error` rules, as in Bison, but certain to advance.
#include <algorithm>

#include "forest/graph_stack.hpp"
#include "runtime/driver.hpp"
#include "runtime/syntax_error.hpp"

namespace plyx::detail {
namespace {

// After an error, this many tokens must be shifted before another is reported.
constexpr std::size_t quiet_shifts = 3;

Span covering(Span earlier, Span later) {
    if (earlier.size() == 0) return later;
    return later.size() == 0 ? earlier : Span{earlier.begin, later.end};
}

}  // namespace

void Driver::start_recovery(Stop cause) {
    const bool is_repeated = last_error_at_ == tokens_taken();
    must_discard_ = is_repeated || cause == Stop::bad_value;
    if (cause == Stop::failed_rule) {
        progress_.rule_failed = false;
        lost_ = {stack_.top->begin, stack_.top->end};
        progress_.code = stack_.top->below;
        stack_.pop_from(stack_.top);
        return;
    }
    std::optional<std::vector<TerminalId>> of_all_stacks;
    if (is_forked_) {
        of_all_stacks = expected();
        join_any();
    }
    const Hit& found = *tokens_.next;
    lost_ = {found.begin, found.begin};
    trace(Step::Kind::error, TerminalId(found.outcome), span_of(found),
          program_.state_of(progress_.code));
    const std::size_t errors_before = run_.diagnostics().size();
    const bool is_explained = found.outcome == end_terminal.index && tokens_.report_open_state();
    if (run_.diagnostics().size() > errors_before && !run_.has_too_many_errors()) {
        note_expected(run_, run_.diagnostics().back(), of_all_stacks ? *of_all_stacks : expected());
    }
    if (cause == Stop::syntax_error && !is_repeated && !is_explained &&
        tokens_taken() >= reports_from_ && !run_.is_excused(stack_.top->end)) {
        const Slot previous = settled_slot(stack_.index_of(progress_.settled_top));
        report_syntax_error(run_, of_all_stacks ? *of_all_stacks : expected(), settled_states(),
                            {previous.begin, previous.end}, found);
    }
}

Driver::Status Driver::recover() {
    if (must_discard_) {
        if (!read_token()) return Status::needs_token;
        const Hit& token = *tokens_.next;
        if (token.outcome == end_terminal.index) return Status::failed;
        trace(Step::Kind::discard, TerminalId(token.outcome), span_of(token),
              program_.state_of(progress_.code));
        lost_ = covering(*lost_, span_of(token));
        ++tokens_.next;
        progress_.has_lookahead = false;
    }
    last_error_at_ = tokens_taken();
    reports_from_ = tokens_taken() + quiet_shifts;
    const Span lost = *std::exchange(lost_, std::nullopt);
    return !run_.has_too_many_errors() && shift_error(lost) ? Status::needs_token : Status::failed;
}

// Pops until a state can shift `error`, and shifts it.
bool Driver::shift_error(Span lost) {
    const ParserTables& tables = machine_.tables.parser;
    StateId state = program_.state_of(progress_.code);
    while (!shift_target(tables, state, error_terminal)) {
        if (stack_.empty()) return false;
        lost = covering({stack_.top->begin, stack_.top->end}, lost);
        state = program_.state_of(stack_.top->below);
        stack_.pop_from(stack_.top);
    }
    Slot* slot = push_empty(program_.row_of(state));
    slot->symbol = error_terminal.index;
    slot->begin = static_cast<std::uint32_t>(lost.begin);
    slot->end = static_cast<std::uint32_t>(lost.end);
    progress_.settled_top = slot;
    progress_.settled_terminal = error_terminal.index;
    overwritten_.clear();
    pending_state_ = shift_target(tables, state, error_terminal).value();
    progress_.code = program_.entering(pending_state_);
    trace(Step::Kind::shift, error_terminal, lost, state);
    return true;
}

}  // namespace plyx::detail
