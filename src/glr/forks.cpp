#include "glr/forks.hpp"

#include <algorithm>
#include <utility>

#include "foresight/syntax_error.hpp"
#include "glr/grafter.hpp"
#include "glr/replay.hpp"
#include "text/cancel.hpp"
#include "tree/tree_rule.hpp"

namespace plyx::detail {
namespace {

bool has_error_rule(const Grammar& grammar) {
    return std::ranges::any_of(grammar.rules, [](const Rule& rule) {
        return std::ranges::find(rule.rhs, SymbolId(error_terminal)) != rule.rhs.end();
    });
}

}  // namespace

struct Forks::Graph {
    Graph(Driver& driver, Driver* tree_driver, TreeBuilder& tree)
        : budget(driver.run().options().max_glr_steps),
          forest(driver.program().grammar),
          stacks(
              driver.program().grammar, driver.program().tables, budget,
              [&driver](std::size_t depth) { return driver.state_at(depth); }, &forest) {
        if (tree_driver != nullptr) grafter.emplace(*tree_driver, tree, forest, budget);
        if (tree_driver != &driver) replay.emplace(driver, forest);
    }

    StepBudget budget;  // one for the whole parse
    Forest forest;
    GraphStack stacks;
    std::optional<Grafter> grafter;
    std::optional<Replay> replay;
    GraphStack::Path path;
};

Forks::Forks(Strategy& inner, Driver& driver, const Program& tree_program, TreeBuilder& tree)
    : inner_(inner), driver_(driver), tree_(tree), tree_driver_(&driver) {
    if (&tree_program == &driver.program()) return;
    if (driver.run().options().choose) {
        mirror_ =
            std::make_unique<Driver>(driver.run(), tree_program, driver.source(), false, tree);
    }
    tree_driver_ = mirror_.get();
}

Forks::~Forks() = default;

Stop Forks::advance() {
    std::optional<Stop> stop;
    try {
        while (!stop) {
            if (!is_forked_) stop = advance_to_fork();
            if (stop) break;
            stop_if_cancelled(driver_.run().options().cancel);
            stop = driver_.read_token() ? take_token() : Stop::needs_token;
        }
    } catch (const OutOfSteps&) {
        report_too_ambiguous(driver_.run(), driver_.token().span());
        return Stop::gave_up;
    }
    driver_.forget_failure();
    if (stop != Stop::needs_token) is_mirror_stale_ = true;
    return *stop;
}

// With a mirror, each token goes through the graph, as if it were a fork.
std::optional<Stop> Forks::advance_to_fork() {
    if (mirror_) {
        if (std::exchange(is_mirror_stale_, false)) mirror_stack();
        const ParserTables& tables = driver_.program().tables;
        for (Move move = tables.immediate(driver_.state()); move.kind() == Move::Kind::reduce;
             move = tables.immediate(driver_.state())) {
            if (const auto stop = driver_.reduce(move.rule())) return stop;
            mirror_->fold(move.rule());
        }
    } else if (const Stop stop = inner_.advance(); stop != Stop::fork) {
        return stop;
    }
    fork();
    return std::nullopt;
}

// After an error, the symbols that the mirror lacks become nodes with no children.
void Forks::mirror_stack() {
    const SlotStack& own = driver_.slots();
    SlotStack& mirrored = mirror_->slots();
    const std::size_t depth = own.index_of(own.top());
    std::size_t same = std::min(depth, mirrored.index_of(mirrored.top()));
    // The top one may be an `error` over the same text as what it has replaced.
    if (same == depth && same > 0) --same;
    while (same > 0 && (own.at(same)->begin != mirrored.at(same)->begin ||
                        own.at(same)->end != mirrored.at(same)->end)) {
        --same;
    }
    mirrored.pop_from(mirrored.at(same + 1));
    const Program& program = driver_.program();
    const auto kernels = program.tables.split_kernels();
    for (std::size_t i = same + 1; i <= depth; ++i) {
        const LrItem item = kernels[driver_.state_at(i)].front();
        const SymbolId symbol = program.grammar.rules[item.rule].rhs[item.dot - 1];
        set_slot(mirror_->push({0, 0, own.at(i)->begin, own.at(i)->end}),
                 program.grammar.number(symbol), {tree_.pending().size(), 0});
    }
}

void Forks::fork() {
    if (!graph_) graph_ = std::make_unique<Graph>(driver_, tree_driver_, tree_);
    const SlotStack& slots = driver_.slots();
    graph_->forest.reset(static_cast<std::uint32_t>(slots.top()->end));
    graph_->stacks.reset(slots.index_of(slots.top()));
    is_forked_ = true;
}

std::optional<Stop> Forks::take_token() {
    GraphStack& stacks = graph_->stacks;
    const Hit token = driver_.token();
    if (!stacks.reduce(terminal_of(token))) return Stop::syntax_error;
    if (const auto accepting = stacks.accepting())
        return join(accepting->index).value_or(Stop::accept);
    stacks.shift(graph_->forest.add_token(leaf_of(token)));
    graph_->budget.earn_for_token();
    if (graph_->replay) graph_->replay->hold_value();
    driver_.drop_token();
    return stacks.is_single() ? join(stacks.heads()[0].index) : std::nullopt;
}

std::optional<Stop> Forks::join(std::uint32_t top, bool follows_error) {
    GraphStack::Path& path = graph_->path;
    graph_->stacks.find_path(StackId(top), path);
    is_forked_ = false;
    if (path.entries.empty()) return std::nullopt;
    if (graph_->grafter) graph_->grafter->graft(path, driver_.state_at(path.base_top));
    if (graph_->replay) return run_actions(follows_error);
    driver_.resume_after(TerminalId(driver_.slots().top()->symbol & Slot::symbol_mask),
                         path.entries.back().state);
    return std::nullopt;
}

std::optional<Stop> Forks::run_actions(bool follows_error) {
    const GraphStack::Path& path = graph_->path;
    const Program& program = driver_.program();
    if (!follows_error) {
        const bool is_ambiguous = graph_->replay->report_ambiguity(path);
        if (is_ambiguous && !driver_.run().options().repair) return Stop::gave_up;
    } else if (!has_error_rule(program.grammar)) {
        // The parse is over, and only its message needs the states.
        StateId state = driver_.state_at(path.base_top);
        driver_.slots().pop_from(driver_.slots().at(path.base_top + 1));
        const NodeData& last = graph_->forest.tokens().back();
        for (const auto& entry : path.entries) {
            const StateId below = std::exchange(state, entry.state);
            driver_.push({program.mark_of(below), Slot::no_value, last.begin, last.end});
        }
        driver_.resume_after(terminal_of({last.symbol, 0, 0}), state);
        return std::nullopt;
    }
    return graph_->replay->play(path);
}

bool Forks::can_take(TerminalId terminal) {
    const bool has_shifted = is_forked_ && !graph_->forest.tokens().empty();
    return has_shifted ? graph_->stacks.can_take(terminal) : inner_.can_take(terminal);
}

// Every stack has met the same error, so recovery may go on from any of them.
bool Forks::keep_one_stack() {
    try {
        const bool has_failed = is_forked_ && join(graph_->stacks.heads()[0].index, true);
        return !has_failed;
    } catch (const OutOfSteps&) {
        report_too_ambiguous(driver_.run(), driver_.token().span());
        return false;
    }
}

}  // namespace plyx::detail
