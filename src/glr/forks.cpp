#include "glr/forks.hpp"

#include "foresight/syntax_error.hpp"
#include "glr/grafter.hpp"
#include "text/cancel.hpp"

namespace plyx::detail {

struct Forks::Graph {
    Graph(Driver& driver, TreeBuilder& tree)
        : budget(driver.run().options().max_glr_steps),
          forest(driver.program().grammar),
          stacks(
              driver.program().grammar, driver.program().tables, budget,
              [&driver](std::size_t depth) { return driver.state_at(depth); }, &forest),
          grafter(driver, tree, forest, budget) {}

    StepBudget budget;  // one for the whole parse
    Forest forest;
    GraphStack stacks;
    Grafter grafter;
    GraphStack::Path path;
};

Forks::Forks(Strategy& inner, Driver& driver, TreeBuilder& tree)
    : inner_(inner), driver_(driver), tree_(tree) {}

Forks::~Forks() = default;

Stop Forks::advance() {
    try {
        for (;;) {
            if (!is_forked_) {
                if (const Stop stop = inner_.advance(); stop != Stop::fork) return stop;
                fork();
            }
            stop_if_cancelled(driver_.run().options().cancel);
            if (!driver_.read_token()) return Stop::needs_token;
            if (const std::optional<Stop> stop = take_token()) return *stop;
        }
    } catch (const OutOfSteps&) {
        report_too_ambiguous(driver_.run(), driver_.token().span());
        return Stop::gave_up;
    }
}

void Forks::fork() {
    if (!graph_) graph_ = std::make_unique<Graph>(driver_, tree_);
    const SlotStack& slots = driver_.slots();
    graph_->forest.reset(static_cast<std::uint32_t>(slots.top()->end));
    graph_->stacks.reset(slots.index_of(slots.top()));
    is_forked_ = true;
}

std::optional<Stop> Forks::take_token() {
    GraphStack& stacks = graph_->stacks;
    const Hit token = driver_.token();
    if (!stacks.reduce(terminal_of(token))) return Stop::syntax_error;
    if (const auto accepting = stacks.accepting()) {
        join(accepting->index);
        return Stop::accept;
    }
    stacks.shift(graph_->forest.add_token(leaf_of(token)));
    graph_->budget.earn_for_token();
    driver_.drop_token();
    if (stacks.is_single()) join(stacks.heads()[0].index);
    return std::nullopt;
}

void Forks::join(std::uint32_t top) {
    GraphStack::Path& path = graph_->path;
    graph_->stacks.find_path(StackId(top), path);
    is_forked_ = false;
    if (path.entries.empty()) return;
    graph_->grafter.graft(path, driver_.state_at(path.base_top));
    driver_.resume_after(TerminalId(driver_.slots().top()->symbol & Slot::symbol_mask),
                         path.entries.back().state);
}

bool Forks::can_take(TerminalId terminal) {
    const bool has_shifted = is_forked_ && !graph_->forest.tokens().empty();
    return has_shifted ? graph_->stacks.can_take(terminal) : inner_.can_take(terminal);
}

// Any stack will do.
bool Forks::keep_one_stack() {
    try {
        if (is_forked_) join(graph_->stacks.heads()[0].index);
        return true;
    } catch (const OutOfSteps&) {
        report_too_ambiguous(driver_.run(), driver_.token().span());
        return false;
    }
}

}  // namespace plyx::detail
