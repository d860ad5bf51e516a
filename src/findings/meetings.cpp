#include "findings/meetings.hpp"

#include <set>
#include <tuple>
#include <utility>

namespace plyx::detail {

// It starts at each top, and makes up the stack below that as the reductions reach down to it.
bool Meetings::can_meet(TerminalId one, TerminalId other) {
    if (tables_.state_count() == 0) return false;
    if (predecessors_.empty()) find_predecessors();
    using Point = std::tuple<StateId, Progress, Progress>;
    std::set<Point> seen;
    std::vector<Point> waiting;
    const auto reach = [&](StateId state, const std::vector<Progress>& of_one,
                           const std::vector<Progress>& of_other) {
        for (const Progress first : of_one) {
            for (const Progress second : of_other) {
                if (seen.emplace(state, first, second).second)
                    waiting.emplace_back(state, first, second);
            }
        }
    };
    for (const StateId top : tops_) reach(top, run_from({top}, one), run_from({top}, other));
    while (!waiting.empty()) {
        const auto [state, first, second] = waiting.back();
        waiting.pop_back();
        if (first.pops_left == 0 && second.pops_left == 0) return true;
        for (const StateId below : predecessors_[state])
            reach(below, pop_to(below, first, one), pop_to(below, second, other));
    }
    return false;
}

void Meetings::find_predecessors() {
    predecessors_.resize(tables_.state_count());
    std::set<StateId> tops;
    for (std::size_t start = 0; start < grammar_.starts.size(); ++start) tops.emplace(start);
    for (const StateId state : tables_.states.ids()) {
        tables_.actions.for_each(state.index, [&](std::size_t terminal, std::uint32_t /*bits*/) {
            for (const Move move : moves_of(state, TerminalId(terminal))) {
                if (move.kind() != Move::Kind::shift) continue;
                predecessors_[move.state()].push_back(state);
                tops.insert(move.state());
            }
        });
        tables_.gotos.for_each(state.index, [&](std::size_t /*symbol*/, std::uint32_t target) {
            predecessors_[StateId(target)].push_back(state);
        });
    }
    tops_.assign(tops.begin(), tops.end());
}

std::vector<Move> Meetings::moves_of(StateId state, TerminalId terminal) const {
    const Move move = tables_.action(state, terminal);
    if (move.kind() != Move::Kind::fork) return {move};
    const TableConflict& conflict = tables_.conflicts[move.index()];
    std::vector<Move> moves;
    if (conflict.shift) moves.emplace_back(Move::Kind::shift, conflict.shift->index);
    for (const RuleId rule : conflict.reductions)
        moves.emplace_back(Move::Kind::reduce, rule.index);
    return moves;
}

// Until the terminal is shifted, or a reduction pops all of `stack`.
std::vector<Meetings::Progress> Meetings::run_from(std::vector<StateId> stack,
                                                   TerminalId terminal) const {
    // Under GLR, empty rules can be stacked without end. Then it is assumed to come.
    constexpr std::size_t max_stacks = 1000;
    std::vector<Progress> ends;
    std::set<std::vector<StateId>> seen;
    for (std::vector<std::vector<StateId>> waiting{std::move(stack)}; !waiting.empty();) {
        if (seen.size() > max_stacks) return {Progress()};
        const std::vector<StateId> states = std::move(waiting.back());
        waiting.pop_back();
        for (const Move move : moves_of(states.back(), terminal)) {
            if (move.kind() == Move::Kind::shift) return {Progress()};
            if (move.kind() != Move::Kind::reduce) continue;
            const Rule& rule = grammar_.rules[move.rule()];
            if (rule.rhs.size() >= states.size()) {
                ends.push_back({rule.rhs.size() - states.size() + 1, rule.lhs});
                continue;
            }
            std::vector<StateId> reduced(states.begin(), states.end() - std::ssize(rule.rhs));
            reduced.push_back(tables_.go_to(reduced.back(), rule.lhs));
            if (seen.insert(reduced).second) waiting.push_back(std::move(reduced));
        }
    }
    return ends;
}

std::vector<Meetings::Progress> Meetings::pop_to(StateId state, Progress progress,
                                                 TerminalId terminal) const {
    if (progress.pops_left == 0) return {progress};
    if (--progress.pops_left > 0) return {progress};
    if (!tables_.has_goto(state, progress.lhs)) return {};
    return run_from({state, tables_.go_to(state, progress.lhs)}, terminal);
}

}  // namespace plyx::detail
