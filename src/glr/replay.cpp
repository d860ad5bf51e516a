#include "glr/replay.hpp"

#include <set>

#include "text/compose.hpp"

namespace plyx::detail {

void Replay::hold_value() {
    const Hit& token = driver_.token();
    const bool takes_value = driver_.program().makers()[terminal_of(token).index] != nullptr;
    if (takes_value && driver_.token_value().type() != nullptr) {
        values_.hold(token, driver_.token_value());
    }
}

void Replay::start_walk(const GraphStack::Path& path) {
    waiting_.clear();
    for (auto entry = path.entries.rbegin(); entry != path.entries.rend(); ++entry) {
        waiting_.push_back({entry->symbol});
    }
}

void Replay::enter(ForestId id) {
    const auto children = forest_.children(first_packing(id));
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
        waiting_.push_back({*child});
    }
}

Forest::Packing Replay::first_packing(ForestId id) const {
    std::optional<Forest::Packing> first;
    forest_.for_each_packing(id, [&](const Forest::Packing& packing) {
        if (!first || packing.rule <= first->rule) first = packing;
    });
    return first.value();
}

Span Replay::span_of(ForestId id) const {
    const std::size_t end = forest_[id].end;
    for (std::vector<ForestId> waiting{id}; !waiting.empty();) {
        const Forest::Node& node = forest_[waiting.back()];
        if (node.kind == Forest::Node::Kind::token)
            return {forest_.tokens()[node.index].begin, end};
        if (node.kind == Forest::Node::Kind::slot)
            return {driver_.slots().at(node.index)->begin, end};
        const auto children = forest_.children(first_packing(waiting.back()));
        waiting.pop_back();
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return {end, end};
}

bool Replay::report_ambiguity(const GraphStack::Path& path) {
    const Grammar& grammar = driver_.program().grammar;
    std::vector<RuleId> rules;
    for (start_walk(path); !waiting_.empty();) {
        const ForestId id = waiting_.back().node;
        waiting_.pop_back();
        rules.clear();
        forest_.for_each_packing(id,
                                 [&](const Forest::Packing& one) { rules.push_back(one.rule); });
        if (rules.size() == 1) enter(id);
        if (rules.size() <= 1) continue;

        Diagnostic* const error =
            driver_.run().report(span_of(id), "ambiguous",
                                 compose("ambiguous: this can be read as {} in {} ways",
                                         grammar.name(grammar.rules[rules[0]].lhs), rules.size()));
        if (error == nullptr) return true;
        for (const RuleId rule : std::set(rules.begin(), rules.end())) {
            error->notes.push_back(compose("by `{}`", written_rule(grammar, grammar.rules[rule])));
        }
        error->notes.emplace_back("a precedence, `%priority` or `choose` can pick one");
        return true;
    }
    return false;
}

// The symbols that were on the stack before the fork are the first leaves, and are in place.
std::optional<Stop> Replay::play(const GraphStack::Path& path) {
    for (start_walk(path); !waiting_.empty();) {
        const Visit visit = waiting_.back();
        waiting_.pop_back();
        const Forest::Node& node = forest_[visit.node];
        if (node.kind == Forest::Node::Kind::token) {
            if (!shift(forest_.tokens()[node.index])) return Stop::failed_rule;
        } else if (visit.is_leaving) {
            if (const auto stop = driver_.reduce(first_packing(visit.node).rule)) return stop;
        } else if (node.kind == Forest::Node::Kind::reduced) {
            waiting_.push_back({visit.node, /*is_leaving=*/true});
            enter(visit.node);
        }
    }
    return std::nullopt;
}

// A token whose value cannot be made is left on the stack as a rule that has failed.
bool Replay::shift(const NodeData& leaf) {
    const Program& program = driver_.program();
    const Hit token{leaf.symbol, leaf.begin, leaf.end};
    const StateId from = driver_.state();
    Box value;
    values_.give(token, value);
    if (driver_.shift(token, value,
                      program.tables.shift_target(from, terminal_of(token)).value())) {
        return true;
    }
    driver_.push({program.mark_of(from), Slot::no_value, token.begin, token.end});
    return false;
}

}  // namespace plyx::detail
