#include "grammar/analysis.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "text/compose.hpp"

namespace plyx::detail {
namespace {

using NonterminalFlags = IdVector<NonterminalId, bool>;

// The nonterminals that derive a sequence of terminals; without `any_text`, the empty one. An
// undefined symbol counts as a terminal, so that its one error leads to no others.
NonterminalFlags find_deriving(const Grammar& grammar, bool any_text) {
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
    }
    index_rules(grammar);
}

// Whether `symbol` is `list`, or a helper with it inside.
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

ListRecursion list_recursion(const Grammar& grammar, NonterminalId id) {
    ListRecursion found = ListRecursion::none;
    for (const RuleId rule_id : grammar.nonterminals[id].rules) {
        const Rule& rule = grammar.rules[rule_id];
        const auto count = std::ranges::count_if(
            rule.rhs, [&](SymbolId symbol) { return mentions(grammar, symbol, id); });
        if (count == 0) continue;
        const bool is_first = rule.rhs.front() == id;
        if (count > 1 || rule.precedence.level != 0 || (!is_first && rule.rhs.back() != id))
            return ListRecursion::none;
        if (rule.node) continue;  // which never merges
        const ListRecursion side = is_first ? ListRecursion::left : ListRecursion::right;
        if (found != ListRecursion::none && found != side) return ListRecursion::none;
        found = side;
    }
    return found;
}

}  // namespace

bool remove_useless(Grammar& grammar, Diagnostics& diagnostics) {
    const NonterminalFlags productive = find_deriving(grammar, /*any_text=*/true);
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
    const NonterminalFlags nullable = find_deriving(grammar, /*any_text=*/false);
    for (const NonterminalId id : nullable.ids()) grammar.nonterminals[id].nullable = nullable[id];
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
                if (!grammar.is_nullable(part)) break;
            }
        }
    }
    std::vector<TerminalId> first;
    for (const SymbolId part : seen) {
        if (part.is_terminal() && part != error_terminal) first.push_back(part.terminal());
    }
    return first;
}

}  // namespace plyx::detail
