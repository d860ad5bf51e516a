#include "runtime/glr/glr_parser.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/forest/first_reading.hpp"
#include "runtime/glr/deferred_actions.hpp"
#include "runtime/glr/forest_to_tree.hpp"
#include "runtime/glr/stack_scheduler.hpp"
#include "runtime/tree/tree_rule.hpp"
#include "support/text/cancel.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {

struct GlrParser::Fork {
    explicit Fork(Driver& driver)
        : budget(driver.context().options().max_glr_steps),
          forest(driver.program().grammar),
          stacks(
              driver.program().grammar, driver.program().tables, budget,
              [&driver](std::size_t depth) { return driver.state_at(depth); }, forest),
          scheduler(driver, stacks, budget) {}

    StepBudget budget;  // shared by all the forks of a parse
    Forest forest;
    GraphStack stacks;
    StackScheduler scheduler;
    std::optional<ForestToTree> to_tree;
    std::optional<DeferredActions> actions;

    std::size_t begin = 0;                 // of the token at which the parse forked
    std::optional<TokenMatch> last_token;  // none until the graph has shifted one
    std::vector<StackId> dead_ends;        // where the stacks stood at the last syntax error
    bool has_recovered = false;            // whether the graph has shifted `error`
};

GlrParser::GlrParser(Strategy& inner, Driver& driver, const Program& tree_program,
                     TreeBuilder& tree)
    : inner_(inner),
      driver_(driver),
      tree_(tree),
      runs_user_actions_(&tree_program != &driver.program()) {
    if (runs_user_actions_ && driver.context().options().choose) {
        tree_driver_ =
            std::make_unique<Driver>(driver.context(), tree_program, driver.source(), tree);
    }
}

GlrParser::~GlrParser() = default;

Stop GlrParser::advance() {
    for (;;) {
        const Stop stop = advance_to_stop();
        driver_.forget_failure();
        // Recovery from an error changes the driver's stack.
        if (stop != Stop::needs_token) is_tree_driver_behind_ = true;
        const bool has_recovered = driver_.context().options().repair && fork_ && fork_->actions &&
                                   fork_->actions->recover_among_remaining_tokens(stop);
        if (!has_recovered) return stop;
    }
}

Stop GlrParser::advance_to_stop() {
    try {
        for (;;) {
            if (!is_forked_) {
                const Stop stop = tree_driver_ ? advance_with_tree_driver() : inner_.advance();
                if (stop != Stop::fork) return stop;
                open_fork();
            }
            if (const std::optional<Stop> stop = advance_in_fork()) return *stop;
        }
    } catch (const OutOfSteps&) {
        report_step_limit();
        return Stop::gave_up;
    }
}

// --- Between forks

// Makes the driver's moves one at a time, and repeats each on the tree driver.
Stop GlrParser::advance_with_tree_driver() {
    if (std::exchange(is_tree_driver_behind_, false)) update_tree_driver();
    const ParserTables& tables = driver_.program().tables;
    for (;;) {
        Move move = tables.immediate(driver_.state());
        if (move.kind() != Move::Kind::reduce) {
            const bool is_new_token = !driver_.has_lookahead();
            if (!driver_.read_token()) return Stop::needs_token;
            const TokenMatch& next = driver_.token();
            // Repair needs the stack as it is before any reduction for a wrong token.
            if (is_new_token && driver_.context().options().repair &&
                !inner_.can_take(terminal_of(next), next.begin))
                return Stop::syntax_error;
            move = driver_.next_move();
        }
        if (move.kind() == Move::Kind::fork) return Stop::fork;
        const TokenMatch token = driver_.token();
        if (const std::optional<Stop> stop = driver_.step()) return *stop;
        if (move.kind() == Move::Kind::reduce) {
            tree_driver_->reduce_without_goto(move.rule());
        } else {
            tree_driver_->push({0, token.outcome, token.begin, token.end});
        }
    }
}

// Gives the tree driver the symbols that the driver has after an error. A nonterminal that it lacks
// becomes a node with no children.
void GlrParser::update_tree_driver() {
    const SlotStack& wanted = driver_.slots();
    SlotStack& stack = tree_driver_->slots();
    const std::size_t depth = wanted.index_of(wanted.top());
    const auto differs = [&](std::size_t at) {
        return wanted.at(at)->begin != stack.at(at)->begin ||
               wanted.at(at)->end != stack.at(at)->end ||
               (at == depth && wanted.top()->symbol == error_terminal.index);
    };
    std::size_t same = std::min(depth, stack.index_of(stack.top()));
    while (same > 0 && differs(same)) --same;
    stack.pop_from(stack.at(same + 1));
    if (same == depth) return;

    // A state tells which symbol has led to it, which a slot that has no value does not.
    const Grammar& grammar = driver_.program().grammar;
    const auto kernels = driver_.program().tables.split_kernels();
    for (std::size_t at = same + 1; at <= depth; ++at) {
        const LrItem item = kernels[driver_.state_at(at)].front();
        const SymbolId symbol = grammar.rules[item.rule].rhs[item.dot - 1];
        // An empty list must lie at the end of the pending items. Any other node ignores that.
        set_slot(tree_driver_->push({0, 0, wanted.at(at)->begin, wanted.at(at)->end}),
                 grammar.number(symbol), {tree_.pending().size(), 0});
    }
}

// --- In a fork

void GlrParser::open_fork() {
    if (!fork_) {
        fork_ = std::make_unique<Fork>(driver_);
        if (runs_user_actions_) fork_->actions.emplace(driver_, fork_->forest);
        if (Driver* builder = runs_user_actions_ ? tree_driver_.get() : &driver_)
            fork_->to_tree.emplace(*builder, tree_, fork_->forest, fork_->budget);
    }
    fork_->stacks.reset(driver_.slots().index_of(driver_.slots().top()));
    fork_->begin = driver_.token().begin;
    fork_->last_token.reset();
    fork_->has_recovered = false;
    is_forked_ = true;
}

// Reads one token, or closes the fork. Returns nothing if the parse can go on.
std::optional<Stop> GlrParser::advance_in_fork() {
    GraphStack& stacks = fork_->stacks;
    StackScheduler& scheduler = fork_->scheduler;
    if (fork_->last_token && !scheduler.has_waiting_stacks() && stacks.is_single())
        return close_fork(stacks.heads()[0]);

    stop_if_cancelled(driver_.context().options().cancel);
    if (stacks.is_worth_collecting()) stacks.collect_garbage(scheduler.waiting_heads());
    if (!scheduler.read_token(last_token().end)) return Stop::needs_token;
    if (!is_within_memory_limit()) return Stop::gave_up;

    const TokenMatch token = driver_.token();
    if (!stacks.reduce(scheduler.lookahead_of(token))) {
        if (!scheduler.has_waiting_stacks()) {
            fork_->dead_ends = stacks.dead_ends();
            report_failing_rule();
            return Stop::syntax_error;
        }
        stacks.set_heads({});
    } else if (const std::optional<StackId> accepting = stacks.accepting()) {
        return close_fork(*accepting).value_or(Stop::accept);
    } else {
        stacks.shift(fork_->forest.add_token(token));
        fork_->last_token = token;
        fork_->budget.earn_for_token();
        if (fork_->actions) fork_->actions->hold_token_value();
    }
    driver_.drop_token();
    return std::nullopt;
}

bool GlrParser::is_within_memory_limit() {
    ParseContext& context = driver_.context();
    const std::size_t limit = context.options().max_glr_memory;
    const std::size_t token_values = fork_->actions ? fork_->actions->bytes() : 0;
    if (fork_->forest.bytes() + fork_->stacks.bytes() + token_values <= limit) return true;

    const Position begin = context.position(fork_->begin);
    if (Diagnostic* error = context.report(
            driver_.token().span(), "limit",
            compose("the text up to here still has several readings, and they take more memory "
                    "than the limit max_glr_memory of {} bytes",
                    limit))) {
        error->notes.push_back(
            compose("they part at line {}, column {}, where the grammar has a conflict", begin.line,
                    begin.column));
    }
    return false;
}

// If one of the last stacks has died of `-> fail`, that message takes the place of the syntax
// error.
void GlrParser::report_failing_rule() {
    const std::optional<GraphStack::Failure>& failure = fork_->stacks.failure();
    if (!failure) return;
    ParseContext& context = driver_.context();
    const std::size_t end = last_token().end;
    context.report(
        span_of(failure->symbols, fork_->forest, driver_.slots()).value_or(Span{end, end}), "user",
        context.grammar().rules[failure->rule].failure);
    context.suppress_errors_until(end);
}

void GlrParser::report_step_limit() {
    ParseContext& context = driver_.context();
    const std::string message =
        compose("the input is too ambiguous up to here: it is past the limit max_glr_steps of {}",
                context.options().max_glr_steps);
    if (Diagnostic* error = context.report(driver_.token().span(), "limit", message)) {
        error->notes.emplace_back("a precedence settles a conflict at no cost");
    }
}

// Puts one of the stacks under `top` on the driver's. Returns nothing if the parse can go on.
std::optional<Stop> GlrParser::close_fork(StackId top) {
    const GraphStack::Path& path = fork_->stacks.paths(top, 1).front();
    const StateId base_state = driver_.state_at(path.base_top);
    std::optional<Stop> stop;
    if (const Grammar& grammar = driver_.program().grammar; grammar.prefers_first)
        keep_first_readings(grammar, fork_->forest, path.symbols, fork_->budget);
    fork_->forest.lift_ambiguous_tails(path.symbols, fork_->budget);
    if (fork_->to_tree) fork_->to_tree->convert(path.symbols);

    if (fork_->actions) {
        // An error may have hidden the very tokens that tell the readings apart.
        const bool is_ambiguous =
            !fork_->has_recovered && fork_->actions->report_ambiguity(path.symbols);
        stop = is_ambiguous && !driver_.context().options().repair
                   ? Stop::gave_up
                   : fork_->actions->run(path.symbols);
        // The tree driver has gone on past a failed action.
        if (stop && tree_driver_)
            tree_driver_->slots().pop_from(tree_driver_->slots().at(path.base_top + 1));
    } else if (!path.symbols.empty()) {
        const Program& program = driver_.program();
        for (std::size_t i = 0; i < path.symbols.size(); ++i) {
            driver_.slots().at(path.base_top + 1 + i)->below =
                program.row_of(i == 0 ? base_state : path.states[i - 1]);
        }
        driver_.resume_after(TerminalId(driver_.slots().top()->symbol & Slot::symbol_mask),
                             path.states.back());
    }
    leave_fork();
    return stop;
}

void GlrParser::leave_fork() {
    is_forked_ = false;
    fork_->forest.clear();
    fork_->scheduler.finish();
    if (fork_->actions) fork_->actions->clear_token_values();
}

// --- What the lexer, recovery and repair ask

bool GlrParser::can_take(TerminalId terminal, std::size_t offset) {
    if (!is_forked_ || !fork_->last_token) return inner_.can_take(terminal, offset);
    fork_->scheduler.note_question();
    return fork_->stacks.can_take(
        {terminal, driver_.context().has_line_break(last_token().end, offset)});
}

Span GlrParser::last_token() const {
    return is_forked_ && fork_->last_token ? fork_->last_token->span() : inner_.last_token();
}

Simulator::Stack GlrParser::stacks() {
    if (!is_forked_ || !fork_->last_token) return inner_.stacks();
    // The graph stands on the driver's stack as it was at the fork.
    driver_.forget_last_shift();
    Simulator& simulator = driver_.simulator();
    simulator.start();
    std::vector<Simulator::Stack> all;
    const std::span<const StackId> heads = fork_->stacks.heads();
    for (const StackId head : heads) {
        for (const auto& path : fork_->stacks.paths(head, Simulator::max_forks / heads.size())) {
            Simulator::Stack stack(path.base_top);
            for (const StateId state : path.states) stack = simulator.push(stack, state);
            all.push_back(stack);
        }
    }
    return simulator.fork(std::move(all));
}

bool GlrParser::keep_one_stack() {
    if (!is_forked_) return true;
    fork_->has_recovered = true;
    try {
        return !close_fork(fork_->stacks.heads()[0]);
    } catch (const OutOfSteps&) {
        report_step_limit();
        return false;
    }
}

// Bison goes on with the stack that died last. We go on with all those that lose the least text,
// since later tokens may still rule out any one of them.
bool GlrParser::shift_error_in_fork(Span& lost) {
    if (!is_forked_) return false;
    GraphStack& stacks = fork_->stacks;
    const GraphStack::Popped popped =
        stacks.pop_to_error_shift(fork_->dead_ends.empty() ? stacks.heads() : fork_->dead_ends);
    if (const std::optional<Span> text = span_of(popped.symbols, fork_->forest, driver_.slots()))
        lost = {text->begin, lost.size() == 0 ? text->end : lost.end};

    if (popped.base_depth) {
        while (driver_.slots().index_of(driver_.slots().top()) > *popped.base_depth) driver_.pop();
        leave_fork();
        return false;
    }
    fork_->last_token = match_of(error_terminal, lost);
    stacks.shift(fork_->forest.add_token(*fork_->last_token));
    fork_->has_recovered = true;
    return true;
}

}  // namespace plyx::detail
