#include "frontend/resolve/symbol_table.hpp"

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

template <class Map>
std::optional<typename Map::mapped_type> look_up(const Map& map, const std::string& name) {
    const auto found = map.find(name);
    return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

SymbolTable::SymbolTable(Grammar& grammar, Diagnostics& diagnostics)
    : grammar_(grammar), diagnostics_(diagnostics) {
    grammar.terminals[terminal("$end", {})].display = "end of input";
    terminal("error", {});
    grammar.nonterminals.add({.name = "$accept", .role = Nonterminal::Role::accept});
}

TerminalId SymbolTable::terminal(const std::string& name, const Place& place) {
    const auto [entry, is_new] = terminals_.try_emplace(name, grammar_.terminals.size());
    if (!is_new) return entry->second;
    if (name == "''") diagnostics_.error(place, "empty-match", "a quoted terminal cannot be empty");
    return grammar_.terminals.add(
        {.name = name, .display = name, .quoted = name.starts_with('\''), .place = place});
}

NonterminalId SymbolTable::nonterminal(const Word& name) {
    const auto [entry, is_new] = nonterminals_.try_emplace(name.text, grammar_.nonterminals.size());
    if (!is_new) return entry->second;
    if (const auto token = find_terminal(name.text)) {
        const Place& place = grammar_.terminals[*token].place;
        diagnostics_.error(name.place, "redefined",
                           compose("'{}' is a terminal{}, so it cannot have productions", name.text,
                                   place.document ? " (" + place.file_and_line() + ')' : ""));
    }
    return grammar_.nonterminals.add({.name = name.text, .place = name.place});
}

std::optional<TerminalId> SymbolTable::find_terminal(const std::string& name) const {
    return look_up(terminals_, name);
}

std::optional<NonterminalId> SymbolTable::find_nonterminal(const std::string& name) const {
    return look_up(nonterminals_, name);
}

SymbolId SymbolTable::use(const SymbolName& name) {
    if (name.quoted) return terminal(name);
    if (const auto found = find_nonterminal(name.text)) return *found;
    if (const auto found = find_terminal(name.text)) return *found;
    report_undefined(name.text, name.place);
    return nonterminal({name.text, name.place});
}

void SymbolTable::report_undefined(const std::string& name, const Place& place) {
    Diagnostic& error =
        diagnostics_.error(place, "undefined", compose("'{}' is used but never defined", name));
    if (find_terminal('\'' + name + '\'')) {
        error.notes.push_back(
            compose("the quoted terminal is written with its quotes: '{}'", name));
        return;
    }
    if (suggestions_left_ == 0) return;
    --suggestions_left_;
    std::vector<std::string_view> known;
    for (const Terminal& other : grammar_.terminals) {
        known.emplace_back(other.name);
        if (!other.name.ends_with('_' + name)) continue;
        error.notes.push_back(
            compose("{}: this makes the terminal {}, because there is no lexer state '{}'",
                    other.place.file_and_line(), other.name,
                    other.name.substr(0, other.name.size() - name.size() - 1)));
    }
    for (const Nonterminal& other : grammar_.nonterminals) known.emplace_back(other.name);
    if (const auto meant = near_miss(name, known)) {
        error.notes.push_back(compose("did you mean '{}'?", *meant));
    }
}

}  // namespace plyx::detail
