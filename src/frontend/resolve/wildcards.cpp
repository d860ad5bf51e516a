#include "frontend/resolve/wildcards.hpp"

#include <algorithm>
#include <set>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

bool has_wildcard(const Alternative& alternative) {
    bool found = false;
    for_each_item(alternative.items, [&](const Item& item) { found = found || item.excluded; });
    return found;
}

// A quoted terminal is declared by its use, which may come after the wildcard.
void add_quoted_terminals(const Instantiated& alternatives, SymbolTable& symbols) {
    for (const auto& [written, alternative] : alternatives.entries) {
        for_each_item(alternative->items, [&](const Item& item) {
            if (item.symbol.quoted) symbols.terminal(item.symbol);
            if (!item.excluded) return;
            for (const SymbolName& name : *item.excluded) {
                if (name.quoted) symbols.terminal(name);
            }
        });
    }
}

struct WildcardExpander {
    const SymbolTable& symbols;
    const Grammar& grammar;
    Diagnostics& diagnostics;

    void expand(Sequence& items) const {
        for (Item& item : items) {
            for_each_sequence(item, [&](Sequence& inner) { expand(inner); });
            if (item.excluded) make_group(item);
        }
    }

    void make_group(Item& wildcard) const {
        std::set<TerminalId> excluded{end_terminal, error_terminal};
        for (const SymbolName& name : *wildcard.excluded) {
            if (const auto terminal = symbols.find_terminal(name.spelling())) {
                excluded.insert(*terminal);
            } else {
                diagnostics.error(name.place, "undefined",
                                  compose("`~` takes terminals, and '{}' is none", name.text));
            }
        }
        wildcard.kind = Item::Kind::group;
        for (const TerminalId id : grammar.terminals.ids()) {
            if (excluded.contains(id)) continue;
            const Terminal& terminal = grammar.terminals[id];
            const std::string& name = terminal.name;
            const SymbolName symbol{terminal.quoted ? name.substr(1, name.size() - 2) : name,
                                    terminal.quoted, wildcard.place};
            wildcard.choices.push_back({Item{.symbol = symbol, .place = wildcard.place}});
        }
        if (wildcard.choices.empty())
            diagnostics.error(wildcard.place, "undefined", "this leaves no terminal to match");
    }
};

}  // namespace

void expand_wildcards(Instantiated& alternatives, SymbolTable& symbols, const Grammar& grammar,
                      Diagnostics& diagnostics) {
    const auto needs_expanding = [](const Instantiated::Entry& entry) {
        return has_wildcard(*entry.alternative);
    };
    if (std::ranges::none_of(alternatives.entries, needs_expanding)) return;
    add_quoted_terminals(alternatives, symbols);
    for (Instantiated::Entry& entry : alternatives.entries) {
        if (!needs_expanding(entry)) continue;
        Alternative& copy = alternatives.made.emplace_back(*entry.alternative);
        WildcardExpander{symbols, grammar, diagnostics}.expand(copy.items);
        entry.alternative = &copy;
    }
}

}  // namespace plyx::detail
