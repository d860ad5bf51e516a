#include "frontend/resolve/analysis.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>

#include "model/language/cycles.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

using NonterminalFlags = IdVector<NonterminalId, bool>;

enum class Derived { any_text, empty_text, empty_text_anywhere };

// Finds the nonterminals that derive such a text. Each rule counts its symbols that are not yet
// known to do so, which makes this linear. An undefined symbol counts as a terminal, so that its
// one error leads to no others.
NonterminalFlags find_deriving(const Grammar& grammar, Derived text) {
    const bool any_text = text == Derived::any_text;
    NonterminalFlags derives(grammar.nonterminals.size());
    IdVector<RuleId, std::size_t> missing(grammar.rules.size());
    IdVector<NonterminalId, std::vector<RuleId>> uses(grammar.nonterminals.size());
    std::vector<RuleId> complete;
    for (const RuleId rule : grammar.rules.ids()) {
        for (const SymbolId symbol : grammar.rules[rule].rhs) {
            const bool is_leaf =
                symbol.is_terminal() || grammar.nonterminals[symbol.nonterminal()].rules.empty();
            if (!is_leaf) uses[symbol.nonterminal()].push_back(rule);
            if (!is_leaf || !any_text) ++missing[rule];
        }
        if (missing[rule] == 0) complete.push_back(rule);
    }
    for (const NonterminalId id : derives.ids())
        derives[id] = any_text && grammar.nonterminals[id].rules.empty();
    while (!complete.empty()) {
        const NonterminalId lhs = grammar.rules[complete.back()].lhs;
        complete.pop_back();
        if (derives[lhs]) continue;
        if (text == Derived::empty_text_anywhere &&
            (grammar.is_end_of_input(lhs) || grammar.is_insertion(lhs)))
            continue;
        derives[lhs] = true;
        for (const RuleId use : uses[lhs]) {
            if (--missing[use] == 0) complete.push_back(use);
        }
    }
    return derives;
}

bool holds_only(const Rule& rule, const NonterminalFlags& allowed) {
    return std::ranges::all_of(rule.rhs, [&](SymbolId symbol) {
        return symbol.is_terminal() || allowed[symbol.nonterminal()];
    });
}

NonterminalFlags find_reachable(const Grammar& grammar, const NonterminalFlags& productive) {
    NonterminalFlags reached(grammar.nonterminals.size());
    for (std::vector waiting{NonterminalId(0)}; !waiting.empty();) {
        const NonterminalId id = waiting.back();
        waiting.pop_back();
        if (reached[id]) continue;
        reached[id] = true;
        for (const RuleId rule : grammar.nonterminals[id].rules) {
            if (!holds_only(grammar.rules[rule], productive)) continue;
            for (const SymbolId symbol : grammar.rules[rule].rhs) {
                if (!symbol.is_terminal()) waiting.push_back(symbol.nonterminal());
            }
        }
    }
    return reached;
}

void keep_only(Grammar& grammar, const NonterminalFlags& kept) {
    std::erase_if(grammar.rules,
                  [&](const Rule& rule) { return !kept[rule.lhs] || !holds_only(rule, kept); });
    IdVector<NonterminalId, Nonterminal> nonterminals;
    IdVector<NonterminalId, NonterminalId> renamed(kept.size());
    for (const NonterminalId id : kept.ids()) {
        if (kept[id]) renamed[id] = nonterminals.add(std::move(grammar.nonterminals[id]));
    }
    grammar.nonterminals = std::move(nonterminals);
    for (NonterminalId& start : grammar.starts) start = renamed[start];
    std::erase_if(grammar.displayed, [&](const DisplayedRule& rule) { return !kept[rule.symbol]; });
    for (DisplayedRule& rule : grammar.displayed) rule.symbol = renamed[rule.symbol];
    for (Rule& rule : grammar.rules) {
        rule.lhs = renamed[rule.lhs];
        for (SymbolId& symbol : rule.rhs) {
            if (!symbol.is_terminal()) symbol = renamed[symbol.nonterminal()];
        }
        std::erase_if(rule.conditions, [&](const Condition& condition) {
            return !condition.symbol.is_terminal() && !kept[condition.symbol.nonterminal()];
        });
        for (Condition& condition : rule.conditions) {
            if (!condition.symbol.is_terminal())
                condition.symbol = renamed[condition.symbol.nonterminal()];
        }
    }
    index_rules(grammar);
}

// Whether `symbol` is `list`, or is a helper that has `list` inside.
bool mentions(const Grammar& grammar, SymbolId symbol, NonterminalId list) {
    if (symbol.is_terminal() || symbol == list) return symbol == list;
    const Nonterminal& used = grammar.nonterminals[symbol.nonterminal()];
    if (!used.holds_items()) return false;
    std::vector<SymbolId> inside;
    for (const RuleId rule : used.rules) {
        for (const SymbolId part : grammar.rules[rule].rhs) {
            if (part != symbol && std::ranges::find(inside, part) == inside.end())
                inside.push_back(part);
        }
    }
    return std::ranges::any_of(inside,
                               [&](SymbolId part) { return mentions(grammar, part, list); });
}

// A rule that ends in a tail has the precedences that the rules of the tail have.
bool has_precedence(const Grammar& grammar, const Rule& first) {
    std::set<NonterminalId> seen;
    for (std::vector waiting{&first}; !waiting.empty();) {
        const Rule& rule = *waiting.back();
        waiting.pop_back();
        if (rule.rhs.empty() || !grammar.is_tail(rule.rhs.back())) {
            if (rule.precedence.level != 0) return true;
        } else if (const NonterminalId tail = rule.rhs.back().nonterminal();
                   seen.insert(tail).second) {
            for (const RuleId id : grammar.nonterminals[tail].rules)
                waiting.push_back(&grammar.rules[id]);
        }
    }
    return false;
}

// A list holds itself once in each recursive rule, always first or always last. With a precedence
// it is an operator instead, whose nesting has a meaning.
ListRecursion list_recursion(const Grammar& grammar, NonterminalId id) {
    ListRecursion found = ListRecursion::none;
    for (const RuleId rule_id : grammar.nonterminals[id].rules) {
        const Rule& rule = grammar.rules[rule_id];
        const auto count = std::ranges::count_if(
            rule.rhs, [&](SymbolId symbol) { return mentions(grammar, symbol, id); });
        if (count == 0 || rule.fails()) continue;
        const bool is_first = rule.rhs.front() == id;
        if (count > 1 || has_precedence(grammar, rule) || (!is_first && rule.rhs.back() != id))
            return ListRecursion::none;
        if (rule.node) continue;  // a named node never merges
        const ListRecursion side = is_first ? ListRecursion::left : ListRecursion::right;
        if (found != ListRecursion::none && found != side) return ListRecursion::none;
        found = side;
    }
    return found;
}

bool report_unit_cycles(const Grammar& grammar, Diagnostics& diagnostics) {
    std::set<std::uint32_t> reported;
    for (const CyclicRule& found : find_cyclic_rules(grammar, /*units_only=*/true)) {
        if (!reported.insert(found.cycle).second) continue;
        const Rule& rule = grammar.rules[found.rule];
        diagnostics.error(
            rule.place, "cycle",
            rule.alternative
                ? compose("the grammar is cyclic: by this, '{}' derives itself and nothing else",
                          grammar.name(rule.lhs))
                : "the grammar is cyclic: this repeats something that can be empty, or itself");
    }
    return !reported.empty();
}

}  // namespace

bool remove_useless(Grammar& grammar, Diagnostics& diagnostics) {
    const NonterminalFlags productive = find_deriving(grammar, Derived::any_text);
    const auto never_ends = [](const Nonterminal& symbol) {
        return compose("'{}' derives no sentence: each of its alternatives recurses without end",
                       symbol.name);
    };
    bool starts_derive = true;
    for (const NonterminalId start : grammar.starts) {
        if (productive[start]) continue;
        starts_derive = false;
        const Nonterminal& symbol = grammar.nonterminals[start];
        diagnostics.error(symbol.place, "no-sentence", "the start symbol " + never_ends(symbol));
    }
    if (!starts_derive) return false;

    const NonterminalFlags reached = find_reachable(grammar, productive);
    for (const NonterminalId id : reached.ids()) {
        const Nonterminal& symbol = grammar.nonterminals[id];
        if (reached[id] || !symbol.is_written()) continue;
        if (!productive[id]) {
            diagnostics.warning(symbol.place, "no-sentence", never_ends(symbol), {symbol.name});
        } else if (rule_name_of(symbol.name) == symbol.name) {
            diagnostics.warning(symbol.place, "unreachable",
                                compose("'{}' is unreachable from the start symbol", symbol.name),
                                {symbol.name});
        }
    }
    keep_only(grammar, reached);
    return true;
}

void mark_nullable(Grammar& grammar) {
    const NonterminalFlags nullable = find_deriving(grammar, Derived::empty_text);
    const NonterminalFlags anywhere = find_deriving(grammar, Derived::empty_text_anywhere);
    for (const NonterminalId id : nullable.ids()) {
        grammar.nonterminals[id].nullable = nullable[id];
        grammar.nonterminals[id].is_empty_on_condition = nullable[id] && !anywhere[id];
    }
}

void mark_lists(Grammar& grammar) {
    for (const NonterminalId id : grammar.nonterminals.ids()) {
        Nonterminal& symbol = grammar.nonterminals[id];
        if (symbol.role == Nonterminal::Role::written) symbol.list = list_recursion(grammar, id);
    }
}

std::vector<TerminalId> first_terminals(const Grammar& grammar, NonterminalId symbol) {
    std::set<SymbolId> seen{symbol};
    for (std::vector waiting{symbol}; !waiting.empty();) {
        const Nonterminal& opened = grammar.nonterminals[waiting.back()];
        waiting.pop_back();
        for (const RuleId rule : opened.rules) {
            for (const SymbolId part : grammar.rules[rule].rhs) {
                if (seen.insert(part).second && !part.is_terminal())
                    waiting.push_back(part.nonterminal());
                if (!grammar.is_nullable_anywhere(part)) break;
            }
        }
    }
    std::vector<TerminalId> first;
    for (const SymbolId part : seen) {
        if (part.is_terminal() && part != error_terminal) first.push_back(part.terminal());
    }
    return first;
}

bool check_cycles(const Grammar& grammar, Diagnostics& diagnostics) {
    if (report_unit_cycles(grammar, diagnostics)) return false;
    const bool is_glr = grammar.algorithm == Algorithm::glr;
    std::set<std::uint32_t> reported;
    for (const auto [id, position, cycle] : find_cyclic_rules(grammar)) {
        const Rule& rule = grammar.rules[id];
        if (rule.rhs.size() == 1 || !reported.insert(cycle).second) continue;
        const std::string& lhs = grammar.name(rule.lhs);
        const std::size_t last = rule.rhs.size() - 1;
        const std::string& empty = grammar.name(rule.rhs[position == last ? 0 : last]);
        const std::string message =
            rule.alternative
                ? compose("'{}' can be empty, so by this '{}' derives itself and nothing else",
                          empty, lhs)
                : compose("this repeats '{}', which can be empty", empty);
        Diagnostic& problem =
            is_glr ? diagnostics.error(rule.place, "cycle", "the grammar is cyclic: " + message)
                   : diagnostics.warning(rule.place, "cycle", message, {lhs, empty});
        problem.notes.push_back(compose("let '{}' hold at least one token", empty));
    }
    return !is_glr || reported.empty();
}

}  // namespace plyx::detail
