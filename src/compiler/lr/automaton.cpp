#include "compiler/lr/automaton.hpp"

#include <algorithm>
#include <utility>

#include "compiler/lr/bit_rows.hpp"
#include "compiler/lr/conditional_automaton.hpp"
#include "model/language/interner.hpp"

namespace plyx::detail {
namespace {

// The usual subset construction. Items are numbered so that moving the dot adds 1, and a state is
// known by the sorted numbers of its kernel.
class Lr0Builder {
public:
    Lr0Builder(const Grammar& grammar, Allowance allowance)
        : grammar_(grammar),
          allowance_(allowance),
          successors_(grammar.symbol_count()),
          symbols_(1, grammar.symbol_count()),
          closed_in_(grammar.nonterminals.size(), none) {
        for (const RuleId rule : grammar.rules.ids()) {
            first_item_.add(static_cast<std::uint32_t>(items_.size()));
            for (std::uint32_t dot = 0; dot <= grammar.rules[rule].rhs.size(); ++dot) {
                items_.push_back({rule, dot});
                const auto& rhs = grammar.rules[rule].rhs;
                next_symbol_.push_back(dot < rhs.size() ? grammar.number(rhs[dot]) : none);
            }
        }
        state_of_lone_item_.resize(items_.size(), none);
    }

    std::optional<Automaton> build() && {
        for (std::size_t start = 0; start < grammar_.starts.size(); ++start) {
            kernels_.intern({&first_item_[RuleId(start)], 1});
        }
        Automaton automaton;
        while (automaton.size() < kernels_.size()) {
            if (!allowance_.covers(kernels_.size(), steps_ / lr_steps_per_state))
                return std::nullopt;
            automaton.add(explore(static_cast<std::uint32_t>(automaton.size())));
        }
        return automaton;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    LrState explore(std::uint32_t id) {
        const auto terminal_count = static_cast<std::uint32_t>(grammar_.terminals.size());
        LrState state;
        closure_.assign(kernels_[id].begin(), kernels_[id].end());
        for (const std::uint32_t item : closure_) state.kernel.push_back(items_[item]);
        std::size_t symbol_count = 0;
        for (std::size_t i = 0; i < closure_.size(); ++i) {
            const std::uint32_t item = closure_[i];
            const std::uint32_t symbol = next_symbol_[item];
            if (symbol == none) {
                state.reductions.push_back(items_[item].rule);
                continue;
            }
            symbol_count += successors_[symbol].empty() ? 1 : 0;
            successors_[symbol].push_back(item + 1);
            set_bit(symbols_[0], symbol);
            if (symbol >= terminal_count) close_over(NonterminalId(symbol - terminal_count), id);
        }
        std::ranges::sort(state.reductions);

        state.transitions.reserve(symbol_count);
        for_each_bit(symbols_[0], [&](std::uint32_t symbol) {
            const bool is_shift = symbol < terminal_count;
            state.shift_count += is_shift ? 1 : 0;
            state.transitions.push_back(
                {is_shift ? SymbolId(TerminalId(symbol)) : NonterminalId(symbol - terminal_count),
                 state_for(successors_[symbol])});
            successors_[symbol].clear();
        });
        symbols_.clear();
        // The lookaheads will take a set of terminals for each goto and each reduction.
        steps_ += closure_.size() +
                  (state.gotos().size() + state.reductions.size()) * (terminal_count / 64 + 1);
        return state;
    }

    void close_over(NonterminalId symbol, std::uint32_t state) {
        if (std::exchange(closed_in_[symbol], state) == state) return;
        for (const RuleId rule : grammar_.nonterminals[symbol].rules)
            closure_.push_back(first_item_[rule]);
    }

    // Most transitions of a large grammar shift a keyword into a state with one item, so such
    // states are looked up in an array, without hashing.
    StateId state_for(std::vector<std::uint32_t>& kernel) {
        if (kernel.size() > 1) {
            std::ranges::sort(kernel);
            return StateId(kernels_.intern(kernel));
        }
        std::uint32_t& known = state_of_lone_item_[kernel[0]];
        if (known == none) known = kernels_.intern(kernel);
        return StateId(known);
    }

    const Grammar& grammar_;
    Allowance allowance_;
    std::size_t steps_ = 0;
    std::vector<LrItem> items_;
    std::vector<std::uint32_t> next_symbol_;
    IdVector<RuleId, std::uint32_t> first_item_;
    Interner kernels_;
    std::vector<std::uint32_t> state_of_lone_item_;

    std::vector<std::uint32_t> closure_;
    std::vector<std::vector<std::uint32_t>> successors_;  // the kernel after each symbol
    BitRows symbols_;
    IdVector<NonterminalId, std::uint32_t> closed_in_;  // the last state that added its rules
};

}  // namespace

const Transition* LrState::on(SymbolId symbol) const {
    const auto found = std::ranges::lower_bound(transitions, symbol, {}, &Transition::symbol);
    return found != transitions.end() && found->symbol == symbol ? &*found : nullptr;
}

const Restriction* LrState::restriction_on(RuleId rule) const {
    if (!conditions) return nullptr;
    const auto found = conditions->restrictions.find(rule);
    return found != conditions->restrictions.end() ? &found->second : nullptr;
}

std::size_t LrState::index_of(LrItem item) const {
    const auto key = [](LrItem other) { return std::pair(other.rule, other.dot); };
    return static_cast<std::size_t>(std::ranges::lower_bound(kernel, key(item), {}, key) -
                                    kernel.begin());
}

std::optional<Automaton> build_lr0(const Grammar& grammar, Allowance allowance,
                                   Diagnostics& diagnostics) {
    if (grammar.has_conditions) return build_conditional_lr0(grammar, allowance, diagnostics);
    return Lr0Builder(grammar, allowance).build();
}

}  // namespace plyx::detail
