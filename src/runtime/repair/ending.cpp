#include "runtime/repair/ending.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <set>
#include <utility>

#include "model/tables/stack_ending.hpp"

namespace plyx::detail {
namespace {

// The search for an ending that the tables accept looks at this many stacks at most.
constexpr std::size_t max_detours = 300;

// The shortest text of each nonterminal. No text may hold `error`, or use a rule with
// `-> fail(...)`, which exists only to report a mistake.
class ShortestTexts {
public:
    ShortestTexts(const Grammar& grammar, std::size_t too_long)
        : grammar_(grammar),
          too_long_(too_long),
          lengths_(grammar.nonterminals.size(), too_long),
          rules_(grammar.nonterminals.size()) {
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (const RuleId rule : grammar.rules.ids()) {
                const NonterminalId lhs = grammar.rules[rule].lhs;
                const std::size_t found = length({rule, 0});
                if (found >= lengths_[lhs]) continue;
                lengths_[lhs] = found;
                rules_[lhs] = rule;
                has_changed = true;
            }
        }
    }

    // The length of the shortest text for what follows the dot.
    std::size_t length(LrItem item) const {
        if (grammar_.rules[item.rule].fails()) return too_long_;
        std::size_t sum = 0;
        for (const SymbolId symbol : rest(item)) {
            // An automatic semicolon (`%insert`) needs a line break. The twin rule that has the
            // semicolon written out does not, so only that one is used.
            if (symbol == error_terminal || grammar_.is_insertion(symbol)) return too_long_;
            sum += symbol.is_terminal() ? 1 : lengths_[symbol.nonterminal()];
        }
        return std::min(sum, too_long_);
    }

    void append(LrItem item, std::vector<TerminalId>& text) const {
        std::vector<SymbolId> waiting(rest(item).rbegin(), rest(item).rend());
        while (!waiting.empty()) {
            const SymbolId symbol = waiting.back();
            waiting.pop_back();
            if (symbol.is_terminal()) {
                text.push_back(symbol.terminal());
            } else if (lengths_[symbol.nonterminal()] != 0) {
                const auto parts = rest({rules_[symbol.nonterminal()], 0});
                waiting.insert(waiting.end(), parts.rbegin(), parts.rend());
            }
        }
    }

private:
    std::span<const SymbolId> rest(LrItem item) const {
        return std::span(grammar_.rules[item.rule].rhs).subspan(item.dot);
    }

    const Grammar& grammar_;
    std::size_t too_long_;
    IdVector<NonterminalId, std::size_t> lengths_;
    IdVector<NonterminalId, RuleId> rules_;
};

// A parser's whole stack, as `StackEnding` sees it. An item costs the terminals that it lacks.
struct WholeStack {
    const Grammar& grammar;
    const ParserTables& tables;
    const ShortestTexts& texts;
    std::span<const StateId> states;
    IdVector<StateId, std::span<const LrItem>> kernels = tables.split_kernels();

    std::size_t size() const { return states.size(); }
    StateId top() const { return states.back(); }
    std::span<const LrItem> kernel(StateId state) const { return kernels[state]; }
    StackEnding::Cost cost(LrItem item, std::size_t /*height*/) const { return texts.length(item); }
    std::optional<StateId> reduced(LrItem item, std::size_t height) const {
        // The first rules are the augmented ones, `$accept : start $end`, which have no goto.
        if (item.rule.index < grammar.starts.size()) return std::nullopt;
        return tables.go_to(states[height - item.dot - 1], grammar.rules[item.rule].lhs);
    }
};

// Finishes the open rules by the grammar alone, as if no conflict had been settled.
std::optional<std::vector<TerminalId>> ending_by_rules(const WholeStack& stack, std::size_t most) {
    StackEnding search;
    if (!search.find(stack, most)) return std::nullopt;
    std::vector<TerminalId> ending;
    for (const LrItem item : search.items()) stack.texts.append(item, ending);
    ending.erase(std::ranges::find(ending, end_terminal), ending.end());
    return ending;
}

bool is_accepted(Simulator& simulator, std::optional<Simulator::Stack> stack,
                 std::span<const TerminalId> ending) {
    for (const TerminalId terminal : ending) {
        if (stack) stack = simulator.shift(*stack, terminal);
    }
    return stack && simulator.accepts(*stack);
}

}  // namespace

// Resolving a conflict, by precedence or by default, can make the tables reject an ending that the
// grammar allows. So this searches breadth first for a prefix of terminals after which the
// grammar's shortest ending is accepted.
std::optional<std::vector<TerminalId>> find_ending(const ParseContext& context,
                                                   Simulator& simulator, Simulator::Stack stack) {
    const Grammar& grammar = context.grammar();
    // Each byte can open a bracket, so a sensible ending grows with the input. A grammar's shortest
    // texts can be exponentially long, though.
    const std::size_t too_long = 100 * (context.text().size() + 100);
    const ShortestTexts texts(grammar, too_long);
    WholeStack whole{grammar, simulator.tables(), texts, {}};
    std::deque<std::pair<Simulator::Stack, std::vector<TerminalId>>> waiting{{stack, {}}};
    std::set<Simulator::Stack> seen{stack};
    for (; !waiting.empty(); waiting.pop_front()) {
        auto& [at, detour] = waiting.front();
        const std::vector<StateId> states = simulator.states(at);
        whole.states = states;
        const auto ending = ending_by_rules(whole, too_long);
        if (!ending) continue;
        if (is_accepted(simulator, at, *ending)) {
            detour.insert(detour.end(), ending->begin(), ending->end());
            return std::move(detour);
        }
        for (const TerminalId terminal : grammar.terminals.ids()) {
            // `$end` and `error` are the first two terminals, and no text can insert them.
            const auto next =
                terminal > error_terminal ? simulator.shift(at, terminal) : std::nullopt;
            if (!next || seen.size() >= max_detours || !seen.insert(*next).second) continue;
            waiting.emplace_back(*next, detour).second.push_back(terminal);
        }
    }
    return std::nullopt;
}

std::vector<NonterminalId> open_rules(const Grammar& grammar, const ParserTables& tables,
                                      std::span<const StateId> stack) {
    const ShortestTexts texts(grammar, UINT32_MAX);
    StackEnding search;
    std::vector<NonterminalId> open;
    bool is_open = false;
    if (search.find(WholeStack{grammar, tables, texts, stack}, UINT64_MAX)) {
        for (const LrItem item : search.items()) {
            const Rule& rule = grammar.rules[item.rule];
            const Nonterminal& lhs = grammar.nonterminals[rule.lhs];
            is_open = is_open || item.dot < rule.rhs.size();
            const bool goes_on_list =
                lhs.list != ListRecursion::none && !open.empty() && open.back() == rule.lhs;
            if (is_open && lhs.role == Nonterminal::Role::written && !goes_on_list)
                open.push_back(rule.lhs);
        }
    }
    const NonterminalId start = grammar.starts[stack.front().index];
    if (open.empty() || open.back() != start) open.push_back(start);
    return open;
}

}  // namespace plyx::detail
