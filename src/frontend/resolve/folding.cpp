#include "frontend/resolve/folding.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace plyx::detail {
namespace {

using SymbolSet = std::set<SymbolId>;

// What the spellings of one item have in common.
struct ItemSummary {
    explicit ItemSummary(const Expansions& expansions) {
        std::set<std::vector<SymbolId>> spellings;
        for (const Expansion& one : expansions) spellings.insert(one.symbols);
        can_be_empty = spellings.contains({});
        for (const std::vector<SymbolId>& spelling : spellings) {
            if (!spelling.empty()) first.insert(spelling.front());
            for (auto next = spelling.begin(); next != spelling.end(); ++next) {
                all.insert(*next);
                if (spellings.contains({spelling.begin(), next})) continuing.insert(*next);
            }
        }
    }

    bool can_be_empty = false;
    SymbolSet all;
    SymbolSet first;
    SymbolSet continuing;  // can follow a whole spelling within a longer one: `b` in `(a | a b)`
};

bool is_inline_symbol(SymbolId symbol, const Grammar& grammar) {
    return !symbol.is_terminal() &&
           grammar.nonterminals[symbol.nonterminal()].role == Nonterminal::Role::inlined;
}

class CutFinder {
public:
    CutFinder(std::span<const Expansions> parts, const Grammar& grammar)
        : parts_(parts),
          grammar_(grammar),
          items_(parts.begin(), parts.end()),
          is_safe_(parts.size() + 1, true) {}

    // A spelling can only occur twice if some symbol can both continue one item and start a later
    // one, with nothing between them.
    void keep_overlaps_together() {
        for (std::size_t later = 1; later < items_.size(); ++later) {
            for (std::size_t earlier = later; earlier-- > 0;) {
                if (std::ranges::any_of(items_[later].first, [&](SymbolId symbol) {
                        return items_[earlier].continuing.contains(symbol);
                    })) {
                    join_overlapping(earlier, later);
                }
                if (!items_[earlier].can_be_empty) break;
            }
        }
    }

    void keep_precedence(const std::set<std::string>& ranked) {
        const auto has_terminal = [](const Expansion& one) {
            return std::ranges::any_of(one.symbols, &SymbolId::is_terminal);
        };
        // Whether the items from each index on have a spelling of nonterminals alone.
        std::vector<bool> can_lack_terminals(parts_.size() + 1);
        for (std::size_t i = parts_.size(); i-- > 0;) {
            if (std::ranges::all_of(parts_[i], has_terminal)) break;
            can_lack_terminals[i] =
                can_lack_terminals[i + 1] || std::ranges::any_of(parts_[i], [&](const auto& one) {
                    return !one.symbols.empty() && !has_terminal(one);
                });
        }
        bool can_have_precedence = false;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (can_have_precedence && can_lack_terminals[i]) is_safe_[i] = false;
            can_have_precedence = std::ranges::any_of(parts_[i], [&](const Expansion& one) {
                return ends_with_precedence(one, ranked).value_or(can_have_precedence);
            });
        }
    }

    // Under GLR an inline rule also gives its `%priority` to its user, so it goes in no tail.
    void keep_inline_rules_together() {
        std::optional<std::size_t> first;
        if (grammar_.algorithm == Algorithm::glr) first = 0;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const auto is_inline = [&](SymbolId used) { return is_inline_symbol(used, grammar_); };
            if (std::ranges::none_of(items_[i].all, is_inline)) continue;
            first = first.value_or(i);
            forbid_cuts_between(*first, i);
        }
    }

    void keep_right_recursion(NonterminalId lhs) {
        for (std::size_t i = items_.size(); i-- > 0;) {
            if (items_[i].all.contains(lhs)) return forbid_cuts_between(0, i);
            if (!items_[i].can_be_empty) return;
        }
    }

    std::vector<bool> result() && { return std::move(is_safe_); }

private:
    void forbid_cuts_between(std::size_t first, std::size_t last) {
        for (std::size_t i = first + 1; i <= last; ++i) is_safe_[i] = false;
    }

    // The items now count as one, which any of their symbols may continue.
    void join_overlapping(std::size_t first, std::size_t last) {
        forbid_cuts_between(first, last);
        while (!is_safe_[first]) --first;
        for (std::size_t i = first; i <= last; ++i)
            items_[last].continuing.insert(items_[i].all.begin(), items_[i].all.end());
    }

    // Empty if the spelling has no terminal. An inline rule may end with any.
    std::optional<bool> ends_with_precedence(const Expansion& spelling,
                                             const std::set<std::string>& ranked) const {
        for (auto symbol = spelling.symbols.rbegin(); symbol != spelling.symbols.rend(); ++symbol) {
            if (is_inline_symbol(*symbol, grammar_)) return !ranked.empty();
            if (symbol->is_terminal()) return ranked.contains(grammar_.name(*symbol));
        }
        return std::nullopt;
    }

    std::span<const Expansions> parts_;
    const Grammar& grammar_;
    std::vector<ItemSummary> items_;
    std::vector<bool> is_safe_;
};

}  // namespace

std::vector<bool> find_safe_cuts(std::span<const Expansions> parts, NonterminalId lhs,
                                 const std::set<std::string>& ranked, const Grammar& grammar) {
    CutFinder finder(parts, grammar);
    finder.keep_overlaps_together();
    finder.keep_precedence(ranked);
    finder.keep_inline_rules_together();
    finder.keep_right_recursion(lhs);
    return std::move(finder).result();
}

}  // namespace plyx::detail
