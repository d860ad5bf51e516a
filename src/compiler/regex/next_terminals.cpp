#include "compiler/regex/next_terminals.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace plyx::detail {

bool NextTerminals::may_come_together(std::string_view one, std::string_view other) {
    return !tops_before_both(one, other).empty();
}

bool NextTerminals::can_come_together(std::string_view one, std::string_view other) {
    const std::vector<StateId> tops = tops_before_both(one, other);
    return !tops.empty() && search(tops, terminals_.at(one), terminals_.at(other), {});
}

bool NextTerminals::can_come_without(std::string_view one,
                                     std::span<const std::string_view> others) {
    if (tables_.state_count() == 0) return false;
    prepare();
    const TerminalId wanted = terminals_.at(one);
    std::vector<TerminalId> unwanted;
    for (const std::string_view name : others) unwanted.push_back(terminals_.at(name));
    return search(tops_before(wanted), wanted, wanted, unwanted);
}

// The states on top of the stacks that may take the terminal, in rising order. A state reduces by
// default on any terminal, so its reduction counts only if the terminal is in the FOLLOW set of the
// rule. That leaves the states in which an SLR parser has a move.
const std::vector<StateId>& NextTerminals::tops_before(TerminalId terminal) {
    const auto [entry, is_new] = tops_before_.try_emplace(terminal);
    if (!is_new) return entry->second;
    const auto reduced_in = [&](StateId state) {
        const Move move = tables_.move(state, terminal);
        return move.kind() == Move::Kind::reduce ? std::optional(grammar_.rules[move.rule()].lhs)
                                                 : std::nullopt;
    };
    // The terminal follows a symbol if the state after that takes it, or reduces to one that it
    // follows.
    IdVector<NonterminalId, std::vector<NonterminalId>> ends_of(grammar_.nonterminals.size());
    std::vector<NonterminalId> waiting;
    for (const auto& [state, symbol] : goto_targets_) {
        if (const auto lhs = reduced_in(state)) {
            ends_of[*lhs].push_back(symbol);
        } else if (tables_.move(state, terminal) != Move()) {
            waiting.push_back(symbol);
        }
    }
    std::set<NonterminalId> followed;
    while (!waiting.empty()) {
        const NonterminalId symbol = waiting.back();
        waiting.pop_back();
        if (followed.insert(symbol).second)
            std::ranges::copy(ends_of[symbol], std::back_inserter(waiting));
    }
    for (const StateId top : tops_) {
        const auto lhs = reduced_in(top);
        if (lhs ? followed.contains(*lhs) : tables_.move(top, terminal) != Move())
            entry->second.push_back(top);
    }
    return entry->second;
}

std::vector<StateId> NextTerminals::tops_before_both(std::string_view one, std::string_view other) {
    if (tables_.state_count() == 0) return {};
    prepare();
    std::vector<StateId> tops;
    std::ranges::set_intersection(tops_before(terminals_.at(one)),
                                  tops_before(terminals_.at(other)), std::back_inserter(tops));
    return tops;
}

bool NextTerminals::search(std::span<const StateId> tops, TerminalId one, TerminalId other,
                           std::span<const TerminalId> unwanted) {
    std::set<Point> seen;
    std::vector<Point> waiting;
    bool is_found = false;
    const auto reach = [&](StateId state, const std::vector<Progress>& of_one,
                           const std::vector<Progress>& of_other, std::vector<Progress> pending) {
        if (std::ranges::count(pending, 0U, &Progress::pops_left) != 0) return;
        std::ranges::sort(pending);
        pending.erase(std::unique(pending.begin(), pending.end()), pending.end());
        for (const Progress first : of_one) {
            for (const Progress second : of_other) {
                if (first.pops_left == 0 && second.pops_left == 0 && pending.empty())
                    is_found = true;
                Point point{state, {first, second}, pending};
                if (seen.insert(point).second) waiting.push_back(std::move(point));
            }
        }
    };
    for (const StateId top : tops) {
        const std::vector<Progress> of_one = run_from({top}, one);
        std::vector<Progress> pending;
        for (const TerminalId terminal : unwanted)
            std::ranges::copy(run_from({top}, terminal), std::back_inserter(pending));
        reach(top, of_one, one == other ? of_one : run_from({top}, other), std::move(pending));
        if (is_found) return true;
    }
    while (!waiting.empty()) {
        const Point point = std::move(waiting.back());
        waiting.pop_back();
        const auto [first, second] = point.wanted;
        for (const StateId below : predecessors_[point.state]) {
            const std::vector<Progress> of_one = pop_to(below, first);
            std::vector<Progress> pending;
            for (const Progress progress : point.unwanted)
                std::ranges::copy(pop_to(below, progress), std::back_inserter(pending));
            reach(below, of_one, first == second ? of_one : pop_to(below, second),
                  std::move(pending));
            if (is_found) return true;
        }
    }
    return false;
}

void NextTerminals::prepare() {
    if (!predecessors_.empty()) return;
    for (const TerminalId id : grammar_.terminals.ids()) terminals_.emplace(grammar_.name(id), id);
    predecessors_ = tables_.predecessors();
    std::set<StateId> tops;
    for (std::size_t start = 0; start < grammar_.starts.size(); ++start) tops.emplace(start);
    for (const StateId state : tables_.states.ids()) {
        tables_.for_each_shift(state, [&](StateId target) { tops.insert(target); });
        tables_.for_each_goto(state, [&](NonterminalId symbol, StateId target) {
            goto_targets_.emplace(target, symbol);
        });
    }
    tops_.assign(tops.begin(), tops.end());
}

// These are the moves on the same line. A terminal that can only come after an insertion should
// lose to one that needs none, so the two are no rivals to warn of.
std::vector<Move> NextTerminals::moves_of(StateId state, TerminalId terminal) const {
    const Move move = tables_.move(state, terminal);
    if (move.kind() != Move::Kind::fork) return {move};
    const TableConflict& conflict = tables_.conflicts[move.index()];
    std::vector<Move> moves;
    if (conflict.shift) moves.emplace_back(Move::Kind::shift, conflict.shift->index);
    for (const RuleId rule : conflict.reductions)
        moves.emplace_back(Move::Kind::reduce, rule.index);
    return moves;
}

// Runs the parser until the terminal is shifted, or a reduction pops all of `stack`. The result is
// empty for a syntax error, and has several entries if GLR forks.
std::vector<NextTerminals::Progress> NextTerminals::run_from(std::vector<StateId> stack,
                                                             TerminalId terminal) const {
    // Under GLR, empty rules can be stacked without end. The terminal is then assumed to come.
    constexpr std::size_t max_stacks = 1000;
    std::vector<Progress> ends;
    std::set<std::vector<StateId>> seen;
    for (std::vector<std::vector<StateId>> waiting{std::move(stack)}; !waiting.empty();) {
        if (seen.size() > max_stacks) return {Progress{terminal}};
        const std::vector<StateId> states = std::move(waiting.back());
        waiting.pop_back();
        for (const Move move : moves_of(states.back(), terminal)) {
            if (move.kind() == Move::Kind::shift) return {Progress{terminal}};
            if (move.kind() != Move::Kind::reduce) continue;
            const Rule& rule = grammar_.rules[move.rule()];
            if (rule.rhs.size() >= states.size()) {
                ends.push_back({terminal, rule.rhs.size() - states.size() + 1, rule.lhs});
                continue;
            }
            std::vector<StateId> reduced(states.begin(), states.end() - std::ssize(rule.rhs));
            reduced.push_back(tables_.go_to(reduced.back(), rule.lhs));
            if (seen.insert(reduced).second) waiting.push_back(std::move(reduced));
        }
    }
    return ends;
}

std::vector<NextTerminals::Progress> NextTerminals::pop_to(StateId state, Progress progress) {
    if (progress.pops_left == 0) return {progress};
    if (--progress.pops_left > 0) return {progress};
    if (!tables_.has_goto(state, progress.lhs)) return {};
    const auto [known, is_new] = after_goto_.try_emplace({state, progress.lhs, progress.terminal});
    if (is_new)
        known->second = run_from({state, tables_.go_to(state, progress.lhs)}, progress.terminal);
    return known->second;
}

}  // namespace plyx::detail
