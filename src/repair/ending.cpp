// The shortest way to end a parse: its terminals, and the rules that it finishes.
#include <algorithm>
#include <cstdint>
#include <utility>

#include "repair/edits.hpp"
#include "repair/open_rules.hpp"
#include "tables/stack_ending.hpp"

namespace plyx::detail {
namespace {

// The shortest text of each nonterminal. No text may hold `error`.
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

    // Of what follows the dot.
    std::size_t length(LrItem item) const {
        std::size_t sum = 0;
        for (const SymbolId symbol : rest(item)) {
            if (symbol == error_terminal) return too_long_;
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
        if (item.rule.index < grammar.starts.size()) return std::nullopt;
        return tables.go_to(states[height - item.dot - 1], grammar.rules[item.rule].lhs);
    }
};

}  // namespace

std::optional<std::vector<TerminalId>> shortest_ending(const Grammar& grammar,
                                                       const ParserTables& tables,
                                                       std::span<const StateId> stack,
                                                       std::size_t most) {
    const ShortestTexts texts(grammar, most + 1);
    StackEnding search;
    if (!search.find(WholeStack{grammar, tables, texts, stack}, most + 1)) return std::nullopt;
    std::vector<TerminalId> ending;
    for (const LrItem item : search.items()) texts.append(item, ending);
    ending.erase(std::ranges::find(ending, end_terminal), ending.end());
    return ending;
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
