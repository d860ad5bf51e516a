// Productions as the user wrote them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "text/place.hpp"

namespace plyx::detail {

struct Word {
    std::string text;
    Place place;
};

// A name, or the text of a quoted terminal without its quotes and escapes.
struct SymbolName {
    std::string text;
    bool quoted = false;
    Place place;

    // The symbol's one name, whichever quotes it was written with.
    std::string spelling() const { return quoted ? '\'' + text + '\'' : text; }
};

struct Item;
using Sequence = std::vector<Item>;

// One element of a right-hand side.
struct Item {
    enum class Kind { symbol, group, option, star, plus, mid_rule_action };
    Kind kind = Kind::symbol;
    SymbolName symbol;
    std::vector<Sequence> choices;  // of a group
    Sequence operand;               // of `?`, `*` and `+`: exactly one item
    Sequence separator;             // of `*` and `+`: none or one item
    Place place;
    Sequence arguments;  // of a symbol that is a template
    std::string label;   // `@label`

    bool is_name() const { return kind == Kind::symbol && !symbol.quoted; }
};

struct Alternative {
    Word lhs;
    Sequence items;
    std::optional<SymbolName> precedence;  // %prec
    int priority = 0;                      // %priority: the higher one wins an ambiguity under GLR
    Place place;
    Sequence parameters;       // of a template
    std::optional<Word> node;  // `-> name`
    std::size_t part = 0;      // of its definition

    bool is_template() const { return !parameters.empty(); }
};

inline std::optional<std::size_t> parameter_index(const Alternative& of, const SymbolName& name) {
    for (std::size_t i = 0; i < of.parameters.size(); ++i) {
        if (!name.quoted && !name.text.empty() && of.parameters[i].symbol.text == name.text)
            return i;
    }
    return std::nullopt;
}

// Visits the sequences that lie directly in an item, which may be const.
template <class AnItem, class Visit>
void for_each_sequence(AnItem& item, const Visit& visit) {
    for (auto& choice : item.choices) visit(choice);
    for (auto* inner : {&item.operand, &item.separator, &item.arguments}) visit(*inner);
}

// Visits an item, and then all that lie in it at any depth.
template <class Visit>
void for_each_item(const Item& item, const Visit& visit) {
    visit(item);
    for_each_sequence(item, [&](const Sequence& inner) {
        for (const Item& part : inner) for_each_item(part, visit);
    });
}

template <class Visit>
void for_each_item(const Sequence& items, const Visit& visit) {
    for (const Item& item : items) for_each_item(item, visit);
}

}  // namespace plyx::detail
