#include "compiler/lr/local_precedence.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace plyx::detail {
namespace {

bool is_after_left_operand(const Grammar& grammar, LrItem item) {
    return item.dot == 1 && grammar.rules[item.rule].local_precedence.level != 0;
}

std::span<const SymbolId> after_dot(const Grammar& grammar, LrItem item) {
    return std::span(grammar.rules[item.rule].rhs).subspan(item.dot);
}

}  // namespace

LocalPrecedenceResolver::LocalPrecedenceResolver(const Grammar& grammar)
    : grammar_(grammar),
      first_(grammar.nonterminals.size(), grammar.terminals.size()),
      operators_(grammar.nonterminals.size()),
      uses_(grammar.nonterminals.size()) {
    Graph starts_with(grammar.nonterminals.size());
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        if (rule.local_precedence.level != 0) operators_[rule.lhs].push_back(id);
        bool can_be_first = true;
        for (std::uint32_t i = 0; i < rule.rhs.size(); ++i) {
            const SymbolId symbol = rule.rhs[i];
            if (!symbol.is_terminal()) {
                uses_[symbol.nonterminal()].push_back({id, i + 1});
                if (can_be_first) starts_with[rule.lhs.index].push_back(symbol.nonterminal().index);
            } else if (can_be_first) {
                set_bit(first_[rule.lhs.index], symbol.terminal().index);
            }
            can_be_first = can_be_first && grammar.is_nullable_anywhere(symbol);
        }
    }
    close_over(starts_with, first_);
}

void LocalPrecedenceResolver::narrow(const LrState& state, Contest& contest) {
    const bool shifts = contest.shifts && may_shift(state, contest.terminal);
    std::vector<RuleId> reductions = contest.reductions;
    std::erase_if(reductions,
                  [&](RuleId rule) { return !may_reduce(grammar_.rules[rule], contest.terminal); });
    if (shifts || !reductions.empty()) contest = {contest.terminal, shifts, std::move(reductions)};
}

// The kernel items that are not operators tell what the symbol on top of the stack is part of. An
// operator may go on from that symbol only if one of them allows its level.
bool LocalPrecedenceResolver::may_shift(const LrState& state, TerminalId terminal) const {
    std::uint32_t lowest_level = ~std::uint32_t{0};
    for (const LrItem item : state.kernel) {
        if (is_after_left_operand(grammar_, item)) continue;
        const bool is_last = after_dot(grammar_, item).empty();
        lowest_level = std::min(
            lowest_level, is_last ? grammar_.rules[item.rule].local_precedence.right_bound : 0);
    }
    return std::ranges::any_of(state.kernel, [&](LrItem item) {
        const bool is_too_loose = is_after_left_operand(grammar_, item) &&
                                  grammar_.rules[item.rule].local_precedence.level < lowest_level;
        return !is_too_loose && can_start(after_dot(grammar_, item), terminal);
    });
}

// A rule loses to its own last symbol if only an operator of that symbol can take the terminal, and
// the symbol may use each such operator itself.
bool LocalPrecedenceResolver::may_reduce(const Rule& rule, TerminalId terminal) {
    if (rule.rhs.empty() || rule.rhs.back().is_terminal()) return true;
    const NonterminalId operand = rule.rhs.back().nonterminal();
    bool starts_operator = false;
    for (const RuleId id : operators_[operand]) {
        if (!can_start(after_dot(grammar_, {id, 1}), terminal)) continue;
        if (grammar_.rules[id].local_precedence.level < rule.local_precedence.right_bound)
            return true;
        starts_operator = true;
    }
    return !starts_operator || has_bit(other_followers(operand), terminal.index);
}

bool LocalPrecedenceResolver::can_start(std::span<const SymbolId> symbols,
                                        TerminalId terminal) const {
    for (const SymbolId symbol : symbols) {
        if (symbol.is_terminal()) return symbol.terminal() == terminal;
        if (has_bit(first_[symbol.nonterminal().index], terminal.index)) return true;
        if (!grammar_.is_nullable_anywhere(symbol)) break;
    }
    return false;
}

// The terminals that can follow the symbol other than as the start of one of its own operators.
ConstBits LocalPrecedenceResolver::other_followers(NonterminalId symbol) {
    const auto [entry, is_new] = other_followers_.try_emplace(symbol, 1, grammar_.terminals.size());
    const Bits followers = entry->second[0];
    if (!is_new) return followers;
    std::set<NonterminalId> seen{symbol};
    for (std::vector waiting{symbol}; !waiting.empty();) {
        const NonterminalId ending = waiting.back();
        waiting.pop_back();
        for (const LrItem use : uses_[ending]) {
            if (ending == symbol && is_after_left_operand(grammar_, use)) continue;
            bool can_be_last = true;
            for (const SymbolId next : after_dot(grammar_, use)) {
                if (next.is_terminal()) {
                    set_bit(followers, next.terminal().index);
                } else {
                    add_bits(followers, first_[next.nonterminal().index]);
                }
                can_be_last = grammar_.is_nullable_anywhere(next);
                if (!can_be_last) break;
            }
            const NonterminalId user = grammar_.rules[use.rule].lhs;
            if (can_be_last && seen.insert(user).second) waiting.push_back(user);
        }
    }
    return followers;
}

}  // namespace plyx::detail
