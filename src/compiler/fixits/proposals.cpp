#include "compiler/fixits/proposals.hpp"

#include <algorithm>

namespace plyx::detail {

std::vector<FixIt> Proposer::fixits_for(const ConflictGroup& group) {
    switch (group.pattern) {
        case ConflictPattern::missing_precedence:
            return for_operators(group);
        case ConflictPattern::dangling_else:
            return for_dangling_else(group);
        case ConflictPattern::only_in_lalr:
            return {{.uses_ielr = true}};
        case ConflictPattern::two_empty_rules:
            return for_empty_rules(group);
        case ConflictPattern::none:
            break;
    }
    return for_lookahead(group);
}

// Each rule and each terminal needs a precedence. An operator that lies in another rule can give
// its own only if that rule is inlined.
std::vector<FixIt> Proposer::for_operators(const ConflictGroup& group) {
    FixIt plain{.associativity = Associativity::left,
                .levels_below = static_cast<std::uint32_t>(definition_.precedence.size())};
    for (const TerminalId id : group.terminals) {
        const auto shares_level = [&](RuleId rule) {
            return grammar_.rules[rule].precedence.level == level_of(id);
        };
        const auto is_same_line = [&](TerminalId other) { return level_of(other) == level_of(id); };
        declare(id, plain);
        if (level_of(id) != 0 &&
            grammar_.terminals[id].precedence.associativity == Associativity::none &&
            std::ranges::any_of(group.reductions, shares_level) &&
            std::ranges::none_of(plain.regrouped, is_same_line)) {
            plain.regrouped.push_back(id);
        }
    }
    FixIt inlining = plain;
    bool can_be_plain = true;
    bool can_inline = true;
    std::set<NonterminalId> carriers;
    for (const RuleId id : group.reductions) {
        const std::span<const SymbolId> part = operator_part(grammar_.rules[id]);
        const IndirectOperators indirect = indirect_operators(grammar_.rules[id], group);
        carriers.insert(indirect.carriers.begin(), indirect.carriers.end());
        can_be_plain &= !indirect.is_declared && give_precedence(id, part, plain);
        if (indirect.carriers.empty()) can_inline &= give_precedence(id, part, inlining);
    }
    const auto is_carrier = [&](SymbolId symbol) {
        return !symbol.is_terminal() && carriers.contains(symbol.nonterminal());
    };
    for (const NonterminalId carrier : carriers) {
        inlining.inlined.push_back(carrier);
        can_inline &= is_written(carrier);
        for (const RuleId id : grammar_.nonterminals[carrier].rules) {
            const std::vector<SymbolId>& rhs = grammar_.rules[id].rhs;
            if (std::ranges::none_of(rhs, is_carrier))
                can_inline &= give_precedence(id, rhs, inlining);
        }
    }

    std::vector<FixIt> fixits;
    if (can_inline && !carriers.empty()) fixits.push_back(inlining);
    if (can_be_plain) fixits.push_back(plain);
    // The loosest level that groups to the right keeps every shift, so no rule can become useless.
    for (FixIt fixit : std::vector(fixits)) {
        fixit.associativity = Associativity::right;
        fixit.levels_below = 0;
        fixits.push_back(std::move(fixit));
    }
    return fixits;
}

// The shorter rule must bind less tightly than the `else`.
std::vector<FixIt> Proposer::for_dangling_else(const ConflictGroup& group) {
    const Rule& rule = grammar_.rules[group.reduced];
    FixIt fixit{.levels_below = rule.precedence.level};
    for (const TerminalId id : group.terminals) declare(id, fixit);
    if (rule.precedence.level != 0) {
        if (!fixit.declared.empty()) return {fixit};
        return {{.associativity = Associativity::right, .regrouped = {*group.terminals.begin()}}};
    }
    const bool is_infix = !rule.rhs.empty() && first_.has(rule.rhs[0], rule.lhs);
    if (is_infix && indirect_operators(rule, group).is_declared) return {};
    std::vector<FixIt> fixits;
    if (FixIt marked = fixit; add_prec(group.reduced, {}, marked))
        fixits.push_back(std::move(marked));
    if (rule.precedence_terminal) {
        if (!fixit.declared.empty()) fixit.associativity = Associativity::right;
        declare(*rule.precedence_terminal, fixit);
        fixits.push_back(std::move(fixit));
    }
    return fixits;
}

std::vector<FixIt> Proposer::for_empty_rules(const ConflictGroup& group) const {
    std::set<NonterminalId> symbols;
    for (const RuleId id : group.reductions) {
        const Rule& rule = grammar_.rules[id];
        if (!is_written(rule.lhs) || !rule.items.empty() ||
            grammar_.nonterminals[rule.lhs].rules.size() == 1 ||
            std::ranges::count(grammar_.starts, rule.lhs) != 0 ||
            grammar_.name(rule.lhs).ends_with('>') || !symbols.insert(rule.lhs).second) {
            return for_lookahead(group);
        }
    }
    return {{.made_optional = {symbols.begin(), symbols.end()}}};
}

// A rule that is inlined is not reduced, so the choice waits for the tokens after it.
std::vector<FixIt> Proposer::for_lookahead(const ConflictGroup& group) const {
    std::set<NonterminalId> symbols;
    for (const RuleId id : group.reductions) {
        const NonterminalId lhs = grammar_.rules[id].lhs;
        const auto is_recursive = [&](RuleId rule) {
            return std::ranges::count(grammar_.rules[rule].rhs, SymbolId(lhs)) != 0;
        };
        if (!is_written(lhs) || std::ranges::any_of(grammar_.nonterminals[lhs].rules, is_recursive))
            return {};
        symbols.insert(lhs);
    }
    return {{.inlined = {symbols.begin(), symbols.end()}}};
}

// Returns the symbols that act as a rule's operator: '+' in `e '+' e`, and '-' in `'-' e`.
std::span<const SymbolId> Proposer::operator_part(const Rule& rule) {
    if (rule.rhs.size() < 2) return {};
    const auto part = std::span(rule.rhs).first(rule.rhs.size() - 1);
    if (first_.has(part[0], rule.lhs)) return part.subspan(1);
    return rule.precedence_terminal ? part.first(1) : part;
}

Proposer::IndirectOperators Proposer::indirect_operators(const Rule& rule,
                                                         const ConflictGroup& group) {
    const std::span<const SymbolId> part = operator_part(rule);
    if (rule.precedence.level != 0 || rule.names_precedence || first_declared(part)) return {};
    IndirectOperators indirect;
    std::set<NonterminalId> seen;
    for (std::vector<SymbolId> todo(part.begin(), part.end()); !todo.empty();) {
        const SymbolId symbol = todo.back();
        todo.pop_back();
        if (symbol.is_terminal() || !seen.insert(symbol.nonterminal()).second) continue;
        const bool is_operand = first_.has(symbol, rule.lhs) || last_.has(rule.lhs, symbol);
        if (is_operand) continue;
        for (const TerminalId id : grammar_.terminals.ids()) {
            if (level_of(id) == 0 && !group.terminals.contains(id)) continue;
            if (!first_.has(symbol, id) && !last_.has(symbol, id)) continue;
            indirect.carriers.insert(symbol.nonterminal());
            indirect.is_declared |= level_of(id) != 0;
        }
        if (!indirect.carriers.contains(symbol.nonterminal())) continue;
        for (const RuleId id : grammar_.nonterminals[symbol.nonterminal()].rules)
            todo.insert(todo.end(), grammar_.rules[id].rhs.begin(), grammar_.rules[id].rhs.end());
    }
    return indirect;
}

// Adds to the fix-it what gives the rule a precedence, or returns false. A rule takes the
// precedence of its last terminal. In `e '?' e ':' e` only '?' may have one, and then the rule
// needs a `%prec`.
bool Proposer::give_precedence(RuleId id, std::span<const SymbolId> part, FixIt& fixit) {
    const Rule& rule = grammar_.rules[id];
    if (rule.precedence.level != 0) return true;
    if (const auto declared = first_declared(part); declared && !rule.names_precedence)
        return add_prec(id, declared, fixit);
    if (!rule.precedence_terminal) return add_prec(id, {}, fixit);
    declare(*rule.precedence_terminal, fixit);
    return true;
}

// Adds a `%prec` to the fix-it, or returns false. It would hold for all the plain rules of one
// written alternative, so none of them may need another precedence.
bool Proposer::add_prec(RuleId id, std::optional<TerminalId> terminal, FixIt& fixit) {
    const Rule& rule = grammar_.rules[id];
    if (!rule.alternative || rule.names_precedence) return false;
    for (const RuleId sibling : grammar_.rules.ids()) {
        const Rule& other = grammar_.rules[sibling];
        if (other.alternative != rule.alternative || sibling == id) continue;
        const auto own = other.precedence.level != 0 ? other.precedence_terminal
                                                     : first_declared(operator_part(other));
        if (own && own != terminal) return false;
    }
    const auto is_same = [&](const FixIt::Mark& known) {
        return grammar_.rules[known.rule].alternative == rule.alternative;
    };
    if (std::ranges::none_of(fixit.marks, is_same)) fixit.marks.push_back({id, terminal});
    return true;
}

void Proposer::declare(TerminalId id, FixIt& fixit) const {
    const auto place = std::ranges::lower_bound(fixit.declared, id);
    if (level_of(id) == 0 && (place == fixit.declared.end() || *place != id))
        fixit.declared.insert(place, id);
}

std::optional<TerminalId> Proposer::first_declared(std::span<const SymbolId> symbols) const {
    for (const SymbolId symbol : symbols) {
        if (symbol.is_terminal() && level_of(symbol.terminal()) != 0) return symbol.terminal();
    }
    return std::nullopt;
}

}  // namespace plyx::detail
