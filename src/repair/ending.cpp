// The shortest way to end a parse: finish an item of the top state, reduce by it, and so on down.
#include <algorithm>
#include <map>
#include <queue>
#include <tuple>

#include "repair/edits.hpp"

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

// `state` in place of the stack's entry at `height`.
struct Summit {
    std::size_t height;
    StateId state;

    friend auto operator<=>(const Summit&, const Summit&) = default;
};

struct Descent {
    std::size_t length;
    Summit to;  // at height 0 once the input is accepted
    std::optional<Summit> from = {};
    LrItem item = {};

    bool operator>(const Descent& other) const {
        return std::tie(length, to) > std::tie(other.length, other.to);
    }
};

}  // namespace

std::optional<std::vector<TerminalId>> shortest_ending(const Grammar& grammar,
                                                       const ParserTables& tables,
                                                       std::span<const StateId> stack,
                                                       std::size_t most) {
    const ShortestTexts texts(grammar, most + 1);
    const auto kernels = tables.split_kernels();
    std::map<Summit, Descent> reached;
    std::priority_queue<Descent, std::vector<Descent>, std::greater<>> waiting;
    for (waiting.push({0, {stack.size(), stack.back()}}); !waiting.empty();) {
        const Descent best = waiting.top();
        waiting.pop();
        if (best.length > most) break;
        if (!reached.emplace(best.to, best).second) continue;
        if (best.to.height == 0) {
            std::vector<LrItem> items;
            for (Descent step = best; step.from; step = reached.at(*step.from))
                items.push_back(step.item);
            std::vector<TerminalId> ending;
            for (; !items.empty(); items.pop_back()) texts.append(items.back(), ending);
            ending.erase(std::ranges::find(ending, end_terminal), ending.end());
            return ending;
        }
        for (const LrItem item : kernels[best.to.state]) {
            Summit to{0, {}};
            if (item.rule.index >= grammar.starts.size()) {
                const std::size_t below = best.to.height - item.dot;
                to = {below + 1, tables.go_to(stack[below - 1], grammar.rules[item.rule].lhs)};
            }
            waiting.push({best.length + texts.length(item), to, best.to, item});
        }
    }
    return std::nullopt;
}

}  // namespace plyx::detail
