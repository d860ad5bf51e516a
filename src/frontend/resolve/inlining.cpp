#include "frontend/resolve/inlining.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/resolve/conditions.hpp"
#include "model/language/graph.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// The most symbols and reductions that inlining may copy in one grammar. Inline rules that each use
// the next one twice double at every step, even if all of them are empty.
constexpr std::size_t max_inlined_size = 4'000'000;

void take_precedence(Rule& rule, std::optional<TerminalId> terminal, const Grammar& grammar) {
    if (rule.names_precedence || !terminal) return;
    rule.precedence_terminal = terminal;
    rule.precedence = grammar.terminals[*terminal].precedence;
}

class Inliner {
public:
    Inliner(const Grammar& grammar, std::size_t limit, Diagnostics& diagnostics)
        : grammar_(grammar),
          limit_(limit),
          diagnostics_(diagnostics),
          bodies_(grammar.nonterminals.size()) {}

    IdVector<RuleId, Rule> run() && {
        for (const std::uint32_t node : find_components(uses()).order) {
            const NonterminalId id(node);
            if (!is_inline(id)) continue;
            for (const RuleId rule : grammar_.nonterminals[id].rules) expand(rule, bodies_[id]);
        }
        IdVector<RuleId, Rule> rules;
        for (const RuleId id : grammar_.rules.ids()) {
            if (!is_inline(grammar_.rules[id].lhs)) expand(id, rules);
        }
        return rules;
    }

private:
    bool is_inline(SymbolId symbol) const {
        return !symbol.is_terminal() &&
               grammar_.nonterminals[symbol.nonterminal()].role == Nonterminal::Role::inlined;
    }

    Graph uses() const {
        Graph graph(grammar_.nonterminals.size());
        for (const Rule& rule : grammar_.rules) {
            for (const SymbolId symbol : rule.rhs) {
                if (is_inline(symbol)) graph[rule.lhs.index].push_back(symbol.nonterminal().index);
            }
        }
        return graph;
    }

    void expand(RuleId id, std::vector<Rule>& to) {
        const Rule& rule = grammar_.rules[id];
        if (!is_within_limit(rule) || !is_within_size_limit(rule)) return;
        std::vector<Rule> heads{rule};
        heads[0].rhs.clear();
        heads[0].leaves.clear();
        heads[0].decisions.clear();
        heads[0].conditions.clear();
        for (std::size_t i = 0; i < rule.rhs.size(); ++i) {
            for (Rule& head : heads) append_decisions(head, rule, i);
            for (Rule& head : heads) append_own_conditions(head, rule, i);
            if (!is_inline(rule.rhs[i])) {
                for (Rule& head : heads) append_symbol(head, rule, i);
                continue;
            }
            std::vector<Rule> longer;
            for (const Rule& head : heads) {
                for (const Rule& body : bodies_[rule.rhs[i].nonterminal()]) {
                    const auto conditions = conditions_as_used(body, rule, i);
                    if (!conditions) continue;
                    append_conditions(longer.emplace_back(head).conditions, *conditions,
                                      head.rhs.size());
                    append_body(longer.back(), body, rule, i);
                }
            }
            heads = std::move(longer);
        }
        for (Rule& whole : heads) {
            append_decisions(whole, rule, rule.rhs.size());
            append_own_conditions(whole, rule, rule.rhs.size());
            whole.steps.push_back({id.index, static_cast<std::uint32_t>(whole.rhs.size())});
            to.push_back(std::move(whole));
        }
    }

    // Copies the decisions that `rule` makes just before its symbol at `index`.
    static void append_decisions(Rule& head, const Rule& rule, std::size_t index) {
        for (const auto [position, choice] : rule.decisions) {
            if (position == index)
                head.decisions.push_back({static_cast<std::uint32_t>(head.rhs.size()), choice});
        }
    }

    // Copies the conditions that `rule` has at `index`, but for the settings of an inline rule.
    void append_own_conditions(Rule& head, const Rule& rule, std::size_t index) const {
        for (const Condition& condition : rule.conditions) {
            if (condition.position != index ||
                (condition.kind == Condition::Kind::setting && is_inline(rule.rhs[index])))
                continue;
            head.conditions.emplace_back(condition).position =
                static_cast<std::uint32_t>(head.rhs.size());
        }
    }

    // Returns the conditions of `body` under the settings of its use at `index` of `rule`, or
    // nothing if those switch it off.
    static std::optional<std::vector<Condition>> conditions_as_used(const Rule& body,
                                                                    const Rule& rule,
                                                                    std::size_t index) {
        std::vector<Condition> conditions = body.conditions;
        for (const Condition& own : rule.conditions) {
            const bool is_for_body = own.kind == Condition::Kind::setting && own.position == index;
            if (is_for_body && !apply_setting(own, body.rhs, conditions)) return std::nullopt;
        }
        return conditions;
    }

    void append_symbol(Rule& head, const Rule& rule, std::size_t index) const {
        const SymbolId symbol = rule.rhs[index];
        head.rhs.push_back(symbol);
        if (!rule.leaves.empty()) head.leaves.push_back(rule.leaves[index]);
        if (symbol.is_terminal() && rule.precedence_terminal)
            take_precedence(head, symbol.terminal(), grammar_);
    }

    void append_body(Rule& head, const Rule& body, const Rule& rule, std::size_t index) const {
        const auto start = static_cast<std::uint32_t>(head.rhs.size());
        for (const auto [step, end] : body.steps) head.steps.push_back({step, start + end});
        for (const auto [position, choice] : body.decisions)
            head.decisions.push_back({start + position, choice});
        head.rhs.insert(head.rhs.end(), body.rhs.begin(), body.rhs.end());
        for (const std::uint32_t leaf : body.leaves)
            head.leaves.push_back(rule.leaves[index] + leaf);
        take_precedence(head, body.precedence_terminal, grammar_);
        if (head.priority == 0) head.priority = body.priority;
        if (!head.fails()) head.failure = body.failure;
    }

    // The plain rules of one written alternative share the limit.
    bool is_within_limit(const Rule& rule) {
        if (std::ranges::none_of(rule.rhs, [&](SymbolId symbol) { return is_inline(symbol); }))
            return true;
        std::size_t count = 1;
        for (const SymbolId symbol : rule.rhs) {
            if (is_inline(symbol))
                count = std::min(count, limit_ + 1) * bodies_[symbol.nonterminal()].size();
        }
        std::size_t& total = totals_[{rule.lhs, rule.place.text().data()}];
        const bool was_within = total <= limit_;
        total += count;
        if (total <= limit_ || !was_within) return total <= limit_;
        diagnostics_
            .error(rule.place, "limit",
                   compose("its inline rules expand this to more than {} plain alternatives (the "
                           "limit `expansions`)",
                           limit_))
            .notes.emplace_back("take some of them out of %inline");
        return false;
    }

    bool is_within_size_limit(const Rule& rule) {
        if (inlined_size_ > max_inlined_size) return false;
        std::size_t copies = 1;
        std::size_t largest = 0;
        for (const SymbolId symbol : rule.rhs) {
            if (!is_inline(symbol)) continue;
            std::size_t body_size = 0;
            for (const Rule& body : bodies_[symbol.nonterminal()])
                body_size = std::max(body_size, body.rhs.size() + body.steps.size());
            copies *= bodies_[symbol.nonterminal()].size();
            largest += body_size;
        }
        inlined_size_ += copies * largest;
        if (inlined_size_ <= max_inlined_size) return true;
        diagnostics_
            .error(rule.place, "limit",
                   compose("with this, the inline rules expand past the limit of {} symbols",
                           max_inlined_size))
            .notes.emplace_back("take some of them out of %inline");
        return false;
    }

    const Grammar& grammar_;
    std::size_t limit_;
    Diagnostics& diagnostics_;
    IdVector<NonterminalId, std::vector<Rule>> bodies_;  // the expanded rules of each inline rule
    // How many plain rules each written alternative has made so far.
    std::map<std::pair<NonterminalId, const char*>, std::size_t> totals_;
    std::size_t inlined_size_ = 0;
};

}  // namespace

void expand_inline_rules(Grammar& grammar, std::size_t max_expansions, Diagnostics& diagnostics) {
    if (std::ranges::count(grammar.nonterminals, Nonterminal::Role::inlined, &Nonterminal::role) ==
        0)
        return;
    const std::size_t earlier_errors = diagnostics.error_count();
    IdVector<RuleId, Rule> rules = Inliner(grammar, max_expansions, diagnostics).run();
    if (diagnostics.error_count() > earlier_errors) return;
    grammar.before_inlining = std::exchange(grammar.rules, std::move(rules));
    index_rules(grammar);
}

}  // namespace plyx::detail
