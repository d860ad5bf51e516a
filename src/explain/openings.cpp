#include "explain/openings.hpp"

#include <set>

namespace plyx::detail {

Openings::Openings(const Atlas& atlas, TerminalId terminal)
    : atlas_(atlas), ways_(atlas.grammar.symbol_count()) {
    const Grammar& grammar = atlas.grammar;
    std::vector<std::vector<LrItem>> opened_by(grammar.symbol_count());
    for (const RuleId rule : grammar.rules.ids()) {
        std::uint32_t dot = 0;
        for (const SymbolId symbol : grammar.rules[rule].rhs) {
            opened_by[grammar.number(symbol)].push_back({rule, dot++});
            if (!grammar.is_nullable(symbol)) break;
        }
    }
    ways_[terminal.index].length = 1;
    for (std::set queue{std::pair{1U, terminal.index}}; !queue.empty();) {
        const auto [length, symbol] = queue.extract(queue.begin()).value();
        if (length != ways_[symbol].length) continue;
        for (const LrItem item : opened_by[symbol]) {
            const std::uint32_t outer = grammar.number(grammar.rules[item.rule].lhs);
            const std::uint32_t longer = length + atlas.rest_length(item.rule, item.dot + 1);
            if (longer >= ways_[outer].length) continue;
            ways_[outer] = {longer, item};
            queue.emplace(longer, outer);
        }
    }
}

Openings::Opening Openings::of_rest(RuleId rule, std::uint32_t dot) const {
    const auto& rhs = atlas_.grammar.rules[rule].rhs;
    Opening best;
    for (; dot < rhs.size(); ++dot) {
        const std::uint32_t length =
            ways_[atlas_.grammar.number(rhs[dot])].length + atlas_.rest_length(rule, dot + 1);
        if (length < best.length) best = {length, dot};
        if (!atlas_.grammar.is_nullable(rhs[dot])) break;
    }
    return best;
}

// The derivation of nothing can be exponentially large, so only a single empty rule is shown.
void Openings::pass(SymbolId symbol, std::vector<Play::Step>& steps) const {
    const Grammar& grammar = atlas_.grammar;
    if (!grammar.is_nullable(symbol)) return steps.push_back(Play::Step::shift(symbol));
    for (const RuleId rule : grammar.nonterminals[symbol.nonterminal()].rules) {
        if (grammar.rules[rule].rhs.empty()) return steps.push_back(Play::Step::reduce(rule));
    }
    steps.push_back({Play::Step::Kind::vanish, symbol, {}});
}

void Openings::finish(RuleId rule, std::uint32_t dot, std::vector<Play::Step>& steps) const {
    for (const SymbolId symbol : std::span(atlas_.grammar.rules[rule].rhs).subspan(dot))
        pass(symbol, steps);
    steps.push_back(Play::Step::reduce(rule));
}

void Openings::open_and_finish(RuleId rule, std::uint32_t dot,
                               std::vector<Play::Step>& steps) const {
    std::vector<LrItem> entered{{rule, of_rest(rule, dot).position}};
    for (;; dot = 0) {
        const auto& rhs = atlas_.grammar.rules[entered.back().rule].rhs;
        for (; dot < entered.back().dot; ++dot) pass(rhs[dot], steps);
        if (rhs[dot].is_terminal()) {
            pass(rhs[dot], steps);
            break;
        }
        entered.push_back(ways_[atlas_.grammar.number(rhs[dot])].item);
    }
    for (; !entered.empty(); entered.pop_back())
        finish(entered.back().rule, entered.back().dot + 1, steps);
}

}  // namespace plyx::detail
