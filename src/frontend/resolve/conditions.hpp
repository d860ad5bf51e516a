// Turns the written flags, restrictions and `%insert`s into the conditions of plain rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

// Numbers the flags in `Grammar::flags`. Reports a flag that has no effect, and an operand that
// its `!` or `%insert` cannot take.
void check_conditions(const Instantiated& alternatives, const SymbolTable& symbols,
                      Grammar& grammar, Diagnostics& diagnostics);

// The symbols of an operand such as `'{'` or `('{' | 'class')`.
std::vector<SymbolId> symbols_in(const Sequence& operand, SymbolTable& symbols);
// The conditions, at position 0, that an item of a kind which has no symbols stands for.
std::vector<Condition> conditions_of(const Item& item, SymbolTable& symbols,
                                     const Grammar& grammar);
// The settings, at position 0, that are written after an item.
std::vector<Condition> settings_of(const Item& item, const Grammar& grammar);

// Gives a flag a value in all of `symbols`, but for those that have a setting of their own. That
// decides the guards on this flag among `conditions`. Returns false if one of them cannot hold.
bool apply_setting(Condition setting, std::span<const SymbolId> symbols,
                   std::vector<Condition>& conditions);
// Appends the conditions of symbols that now come after `distance` others.
void append_conditions(std::vector<Condition>& to, std::span<const Condition> more,
                       std::size_t distance);

// Sets the members of the grammar that say which of these features it uses.
void note_conditions(Grammar& grammar);

}  // namespace plyx::detail
