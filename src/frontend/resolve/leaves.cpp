#include "frontend/resolve/leaves.hpp"

#include <algorithm>
#include <cstddef>
#include <set>

#include "model/language/graph.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// Inline rules that use each other can double in size at each step.
constexpr std::size_t max_inline_leaves = 10'000;

void append_leaves(std::vector<Leaf>& leaves, const std::vector<Leaf>& more) {
    leaves.insert(leaves.end(), more.begin(), more.end());
}

}  // namespace

Leaves::Leaves(const Instantiated& alternatives, const SymbolTable& symbols, Grammar& grammar,
               Diagnostics& diagnostics) {
    for (const auto& [written, alternative] : alternatives.entries) {
        for_each_item(alternative->items, [&](const Item& item) {
            if (item.label.empty() || labels_.contains(item.label)) return;
            grammar.labels.push_back(item.label);
            labels_[item.label] = static_cast<std::uint32_t>(grammar.labels.size());
        });
    }
    add_inline_rules(alternatives, symbols, grammar, diagnostics);
}

void Leaves::add_inline_rules(const Instantiated& alternatives, const SymbolTable& symbols,
                              Grammar& grammar, Diagnostics& diagnostics) {
    Graph uses(grammar.nonterminals.size());
    std::vector<std::vector<const Alternative*>> bodies(uses.size());
    for (const auto& [written, alternative] : alternatives.entries) {
        const NonterminalId lhs = symbols.find_nonterminal(alternative->lhs.text).value();
        if (grammar.nonterminals[lhs].role != Nonterminal::Role::inlined) continue;
        bodies[lhs.index].push_back(alternative);
        for_each_item(alternative->items, [&](const Item& item) {
            const auto used = symbols.find_nonterminal(item.symbol.spelling());
            if (used) uses[lhs.index].push_back(used->index);
        });
    }
    const Components components = find_components(uses);
    std::set<std::uint32_t> reported;
    for (const std::uint32_t node : components.order) {
        if (bodies[node].empty()) continue;
        Nonterminal& rule = grammar.nonterminals[NonterminalId(node)];
        std::size_t size = 0;
        for (const Alternative* body : bodies[node]) {
            for_each_item(body->items, [&](const Item& item) {
                if (item.kind == Item::Kind::symbol) size += of(item).size();
            });
        }
        const bool is_recursive = components.is_on_cycle(uses, node);
        if (!is_recursive && size <= max_inline_leaves) {
            std::vector<Leaf> leaves;
            for (const Alternative* body : bodies[node]) append_leaves(leaves, of(body->items));
            of_inline_rule_[rule.name] = std::move(leaves);
            continue;
        }
        rule.role = Nonterminal::Role::written;
        if (!reported.insert(components.of[node]).second) continue;
        diagnostics
            .error(rule.place, is_recursive ? "inline" : "limit",
                   is_recursive ? compose("'{}' is recursive, so it cannot be expanded in its uses",
                                          rule.name)
                                : compose("'{}' expands past the limit of {} symbols", rule.name,
                                          max_inline_leaves))
            .notes.push_back(compose("take '{}' out of %inline", rule_name_of(rule.name)));
    }
}

std::vector<Leaf> Leaves::of(const Sequence& items) const {
    std::vector<Leaf> leaves;
    for (const Item& item : items) append_leaves(leaves, of(item));
    if (std::ssize(items) - std::ranges::count_if(items, &Item::is_condition) > 1) {
        for (Leaf& leaf : leaves) leaf.is_alone = false;
    }
    return leaves;
}

std::vector<Leaf> Leaves::of(const Item& item) const {
    if (item.is_condition()) return {};
    std::vector<Leaf> leaves = of(item.operand);
    if (const auto inlined = of_inline_rule_.find(item.symbol.text);
        item.is_name() && inlined != of_inline_rule_.end()) {
        leaves = inlined->second;
    } else if (item.excluded || (item.operand.empty() && item.choices.empty())) {
        leaves.push_back({.is_quoted = item.symbol.quoted});
    } else {
        for (const Sequence& choice : item.choices) append_leaves(leaves, of(choice));
    }
    for (Leaf leaf :
         item.kind == Item::Kind::insertion ? std::vector<Leaf>() : of(item.separator)) {
        leaf.separates = true;
        leaves.push_back(leaf);
    }
    if (item.label.empty()) return leaves;
    // A label on a group skips its punctuation, unless a choice is one quoted terminal.
    for (Leaf& leaf : leaves) {
        if (!leaf.separates && (!leaf.is_quoted || leaf.is_alone))
            leaf.label = labels_.at(item.label);
    }
    return leaves;
}

}  // namespace plyx::detail
