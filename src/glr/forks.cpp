// The driver under GLR. At a conflict it forks its stack into a graph, and as soon as that holds
// just one stack again, it joins the two and goes back to its own loop.
#include "glr/forks.hpp"

#include "runtime/trial_stack.hpp"
#include "text/cancel.hpp"
#include "text/compose.hpp"

namespace plyx::detail {

void Driver::Deleter::operator()(Forks* forks) const {
    delete forks;
}

Stop Driver::advance_with_forks() {
    Span place;
    try {
        // The graph takes an invented token, since the loop has no time to mark it.
        if (invented_) {
            place = span_of(*invented_);
            const Hit token = *std::exchange(invented_, std::nullopt);
            if (!is_forked_) fork();
            forks_->stacks.reduce(TerminalId(token.outcome));
            shift_forked({token.outcome | NodeData::invented, token.begin, token.end, 0, 0});
        }
        for (;;) {
            if (!is_forked_) {
                const Stop stop = advance();
                if (stop != Stop::syntax_error || !is_at_fork()) return stop;
                fork();
            }
            stop_if_cancelled(run_.options().cancel);
            if (!read_token()) return Stop::needs_token;
            const Hit& token = *tokens_.next;
            place = span_of(token);
            if (!forks_->stacks.reduce(TerminalId(token.outcome))) return Stop::syntax_error;
            if (const auto accepting = forks_->stacks.accepting()) {
                join(accepting->index);
                return Stop::accept;
            }
            shift_forked({token.outcome, token.begin, token.end, 0, 0});
            ++tokens_.next;
        }
    } catch (const OutOfSteps&) {
        report_too_ambiguous(run_, place);
        return Stop::out_of_steps;
    }
}

void report_too_ambiguous(Run& run, Span place) {
    const std::string message =
        compose("the input is too ambiguous up to here: it is past the limit max_glr_steps of {}",
                run.options().max_glr_steps);
    if (Diagnostic* error = run.report(place, "limit", message)) {
        error->notes.emplace_back("a precedence settles a conflict at no cost");
    }
}

bool Driver::is_at_fork() const {
    const Move move = machine_.tables.parser.action(program_.state_of(progress_.code),
                                                    TerminalId(tokens_.next->outcome));
    return move.kind() == Move::Kind::fork;
}

StateId Driver::state_at(std::size_t index) const {
    const Slot* slot = stack_.at(index);
    return program_.state_of(slot == stack_.top ? progress_.code : stack_.at(index + 1)->below);
}

void Driver::fork() {
    if (!forks_) forks_.reset(new Forks(*this, [this](std::size_t i) { return state_at(i); }));
    forks_->forest.reset(stack_.top->end);
    forks_->stacks.reset(stack_.index_of(stack_.top));
    is_forked_ = true;
}

void Driver::shift_forked(const NodeData& token) {
    GraphStack& stacks = forks_->stacks;
    stacks.shift(forks_->forest.add_token(token));
    forks_->budget.earn_for_token();
    progress_.has_lookahead = false;
    if (stacks.is_single()) join(stacks.heads()[0].index);
}

void Driver::join(std::uint32_t top) {
    GraphStack::Path& path = forks_->path;
    forks_->stacks.find_path(StackId(top), path);
    is_forked_ = false;
    if (path.entries.empty()) return;
    forks_->grafter.graft(path, state_at(path.base_top));
    progress_.settled_top = stack_.top;
    progress_.settled_terminal = stack_.top->symbol & NodeData::symbol_mask;
    overwritten_.clear();
    pending_state_ = path.entries.back().state;
    progress_.code = program_.row_of(pending_state_);
}

// A recovery needs one stack, and any will do.
void Driver::join_any() {
    forks_->budget = StepBudget();
    join(forks_->stacks.heads()[0].index);
    forks_->budget = StepBudget(run_.options().max_glr_steps);
}

std::vector<TerminalId> Driver::expected() const {
    if (second_pass_) return {};
    if (is_forked_ && !forks_->forest.tokens().empty()) return forks_->stacks.expected();
    return TrialStack(machine_.grammar(), machine_.tables.parser, settled_states()).expected();
}

}  // namespace plyx::detail
