#include "compiler/lr/conditional_automaton.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/lr/flags.hpp"
#include "compiler/lr/lookaheads.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// For each nonterminal, the symbols that can come first in it, by `Grammar::number`.
BitRows find_left_corners(const Grammar& grammar) {
    BitRows corners(grammar.nonterminals.size(), grammar.symbol_count());
    Graph starts_with(grammar.nonterminals.size());
    for (const Rule& rule : grammar.rules) {
        for (const SymbolId symbol : rule.rhs) {
            set_bit(corners[rule.lhs.index], grammar.number(symbol));
            if (!symbol.is_terminal())
                starts_with[rule.lhs.index].push_back(symbol.nonterminal().index);
            if (!grammar.is_nullable(symbol)) break;
        }
    }
    close_over(starts_with, corners);
    return corners;
}

class ConditionalBuilder {
public:
    ConditionalBuilder(const Grammar& grammar, Allowance allowance, Diagnostics& diagnostics)
        : grammar_(grammar),
          allowance_(allowance),
          diagnostics_(diagnostics),
          flow_(grammar),
          corners_(find_left_corners(grammar)) {}

    std::optional<Automaton> build() && {
        if (!flow_.find_rules(allowance_)) return std::nullopt;
        for (std::size_t start = 0; start < grammar_.starts.size(); ++start)
            state_for({{RuleId(start), 0, 0}});
        Automaton automaton;
        while (automaton.size() < kernels_.size()) {
            if (!allowance_.covers(kernels_.size(), steps_ / lr_steps_per_state))
                return std::nullopt;
            automaton.add(explore(*kernels_[automaton.size()]));
        }
        return automaton;
    }

private:
    struct FlaggedItem {
        RuleId rule;
        std::uint32_t dot;
        Flags flags;

        LrItem item() const { return {rule, dot}; }
        friend auto operator<=>(const FlaggedItem&, const FlaggedItem&) = default;
    };
    using Kernel = std::vector<FlaggedItem>;

    // The items that have one symbol after their dot, and the conditions that it has there.
    struct Step {
        RuleId first_rule;
        Flags flags = 0;
        Restriction restriction;
        Kernel kernel = {};
    };

    LrState explore(const Kernel& kernel) {
        LrState state;
        std::vector<std::pair<FlaggedItem, Restriction>> closure;
        for (const FlaggedItem& item : kernel) {
            state.kernel.push_back(item.item());
            closure.emplace_back(item, Restriction());
        }
        std::map<SymbolId, Step> steps;
        std::map<RuleId, Restriction> reductions;
        for (std::size_t i = 0; i < closure.size(); ++i) {
            auto [item, restriction] = std::move(closure[i]);
            const Rule& rule = grammar_.rules[item.rule];
            add_written(restriction, item.item());
            if (item.dot == rule.rhs.size()) {
                check_is_about_tokens(restriction, rule);
                reductions[item.rule] = std::move(restriction);
                continue;
            }
            const SymbolId symbol = rule.rhs[item.dot];
            if (is_barred(symbol, restriction)) continue;
            const Step wanted = step_for(item, symbol, std::move(restriction));
            const auto [known, is_new] = steps.try_emplace(symbol, wanted);
            check_agreement(symbol, known->second, wanted);
            known->second.kernel.push_back(
                {item.rule, item.dot + 1, flow_.for_rest({item.rule, item.dot + 1}, item.flags)});
            if (!is_new || symbol.is_terminal()) continue;
            for (const RuleId opened : flow_.rules_of(symbol.nonterminal(), wanted.flags))
                closure.emplace_back(FlaggedItem{opened, 0, wanted.flags}, wanted.restriction);
        }
        steps_ += closure.size() +
                  (steps.size() + reductions.size()) * (grammar_.terminals.size() / 64 + 1);
        add_moves(state, steps, reductions);
        return state;
    }

    void add_moves(LrState& state, std::map<SymbolId, Step>& steps,
                   const std::map<RuleId, Restriction>& reductions) {
        MoveConditions conditions;
        for (auto& [symbol, step] : steps) {
            state.transitions.push_back({symbol, state_for(std::move(step.kernel))});
            if (!symbol.is_terminal()) continue;
            ++state.shift_count;
            if (step.restriction.same_line) conditions.same_line_shifts.insert(symbol.terminal());
        }
        for (const auto& [rule, restriction] : reductions) {
            if (restriction != Restriction()) conditions.restrictions[rule] = restriction;
            const bool inserts = grammar_.is_insertion(grammar_.rules[rule].lhs);
            (inserts ? conditions.insertions : state.reductions).push_back(rule);
        }
        if (conditions != MoveConditions())
            state.conditions = std::make_shared<const MoveConditions>(std::move(conditions));
    }

    StateId state_for(Kernel kernel) {
        std::ranges::sort(kernel);
        const auto [known, is_new] = states_.try_emplace(std::move(kernel), kernels_.size());
        if (is_new) kernels_.push_back(&known->first);
        return known->second;
    }

    // Adds what the item's rule says at its dot.
    void add_written(Restriction& restriction, LrItem item) const {
        for (const Condition& condition : grammar_.rules[item.rule].conditions) {
            if (condition.position != item.dot) continue;
            if (condition.kind == Condition::Kind::same_line) restriction.same_line = true;
            if (condition.kind == Condition::Kind::barred)
                restriction.barred.insert(condition.symbol);
        }
    }

    // A nonterminal is barred too if each of its texts starts with a barred terminal.
    bool is_barred(SymbolId symbol, const Restriction& restriction) const {
        if (restriction.barred.contains(symbol)) return true;
        if (restriction.barred.empty() || symbol.is_terminal() || grammar_.is_nullable(symbol))
            return false;
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            if (has_bit(corners_[symbol.nonterminal().index], terminal.index) &&
                !restriction.barred.contains(terminal))
                return false;
        }
        return true;
    }

    // Keeps only the conditions that make a difference to the symbol.
    Step step_for(const FlaggedItem& item, SymbolId symbol, Restriction restriction) const {
        if (symbol.is_terminal()) {
            return {item.rule, 0, {.same_line = restriction.same_line && symbol != end_terminal}};
        }
        if (!grammar_.is_nullable(symbol)) {
            std::erase_if(restriction.barred, [&](SymbolId barred) {
                return !has_bit(corners_[symbol.nonterminal().index], grammar_.number(barred));
            });
        }
        return {item.rule, flow_.handed_down(item.item(), item.flags), std::move(restriction)};
    }

    void check_agreement(SymbolId symbol, const Step& one, const Step& other) {
        if (one.flags == other.flags && one.restriction == other.restriction) return;
        if (!reported_.insert(symbol).second) return;
        std::string difference = "%sameline";
        if (one.flags != other.flags) {
            const auto flag = static_cast<std::size_t>(std::countr_zero(one.flags ^ other.flags));
            difference = compose("[+{}]", grammar_.flags[flag]);
        } else if (one.restriction.barred != other.restriction.barred) {
            std::vector<SymbolId> in_one_only;
            std::ranges::set_symmetric_difference(one.restriction.barred, other.restriction.barred,
                                                  std::back_inserter(in_one_only));
            difference = '!' + written_name(grammar_, in_one_only.front());
        }
        const Rule& rule = grammar_.rules[other.first_rule];
        const Rule& rival = grammar_.rules[one.first_rule];
        diagnostics_
            .error(rule.place, "restriction",
                   compose("{} can start at one place both with and without {}",
                           written_name(grammar_, symbol), difference))
            .notes = {compose("{}: the other use is in `{} : {}`", rival.place.file_and_line(),
                              written_lhs(grammar_, rival), rival.place.text()),
                      "the parser would have to choose before it has read anything: give both uses "
                      "the same condition"};
    }

    // A reduction sees only the next token, and not which rule that will turn out to start.
    void check_is_about_tokens(const Restriction& restriction, const Rule& reduced) {
        for (const SymbolId symbol : restriction.barred) {
            if (symbol.is_terminal() || !reported_.insert(symbol).second) continue;
            diagnostics_
                .error(reduced.place, "restriction",
                       compose("!{} cannot be checked where `{}` ends", grammar_.name(symbol),
                               written_rule(grammar_, reduced)))
                .notes.emplace_back(
                    "a rule can be barred only before a symbol that cannot be empty; bar its first "
                    "terminals instead");
        }
    }

    const Grammar& grammar_;
    Allowance allowance_;
    Diagnostics& diagnostics_;
    FlagFlow flow_;
    BitRows corners_;
    std::size_t steps_ = 0;
    std::map<Kernel, StateId> states_;
    std::vector<const Kernel*> kernels_;  // by state
    std::set<SymbolId> reported_;
};

}  // namespace

std::optional<Automaton> build_conditional_lr0(const Grammar& grammar, Allowance allowance,
                                               Diagnostics& diagnostics) {
    return ConditionalBuilder(grammar, allowance, diagnostics).build();
}

bool can_reduce_from(const Grammar& grammar, const Automaton& automaton, StateId origin,
                     RuleId rule) {
    if (!grammar.has_conditions) return true;
    const LrState* state = &automaton[origin];
    std::uint32_t dot = 0;
    for (const SymbolId symbol : grammar.rules[rule].rhs) {
        const Transition* next = state->on(symbol);
        if (next == nullptr) return false;
        state = &automaton[next->target];
        const std::size_t index = state->index_of({rule, ++dot});
        if (index == state->kernel.size() || state->kernel[index].rule != rule ||
            state->kernel[index].dot != dot)
            return false;
    }
    return std::ranges::binary_search(state->reductions, rule);
}

}  // namespace plyx::detail
