// The syntax tree of a production, as the user wrote it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/text/place.hpp"

namespace plyx::detail {

// A piece of the user's text, with its place.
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

// The name by which a production tests for the end of the input.
constexpr std::string_view end_of_input_name = "$eof";

// `+In` or `-In`.
struct WrittenFlag {
    Word name;
    bool is_on = false;
};

struct Item;
using Sequence = std::vector<Item>;

// One element of a right-hand side.
struct Item {
    enum class Kind {
        symbol,
        group,
        option,
        star,
        plus,
        mid_rule_action,
        insertion,    // `%insert(operand before separator)`
        guard,        // `[+In]`, by itself
        restriction,  // `!operand`
        same_line,    // `%sameline`
    };

    Kind kind = Kind::symbol;
    SymbolName symbol;
    std::vector<Sequence> choices;  // the alternatives of a group
    Sequence operand;               // the one item before `?`, `*` or `+`
    Sequence separator;             // the item after `%`, if there is one
    Place place;
    Sequence arguments;    // the items in `<>` after the name of a template
    std::string label;     // `@label`
    bool is_lazy = false;  // `%lazy`, on an option or a repetition
    // Set for a wildcard, `.` or `~X`. That is a symbol, named as it is written, which stands for
    // each terminal but these.
    std::optional<std::vector<SymbolName>> excluded;
    std::vector<WrittenFlag> flags;  // those that a guard tests, or that any other item sets

    // A condition takes no text, and an action does not count it among the items.
    bool is_condition() const {
        return kind == Kind::guard || kind == Kind::restriction || kind == Kind::same_line;
    }
    bool is_name() const { return kind == Kind::symbol && !symbol.quoted; }
};

struct Alternative {
    Word lhs;
    Sequence items;
    std::optional<SymbolName> precedence;  // %prec
    int priority = 0;                      // %priority: the higher one wins an ambiguity under GLR
    Place place;
    Sequence parameters;                // the names in `<>`, if this belongs to a template
    std::optional<Word> node;           // `-> name`
    bool is_right_associative = false;  // `%assoc right`
    std::size_t part = 0;               // which included grammar it comes from: see IncludedPart
    std::string failure;                // the message of `-> fail(...)`

    bool is_template() const { return !parameters.empty(); }
};

inline std::optional<std::size_t> parameter_index(const Alternative& of, const SymbolName& name) {
    for (std::size_t i = 0; i < of.parameters.size(); ++i) {
        if (!name.quoted && !name.text.empty() && of.parameters[i].symbol.text == name.text)
            return i;
    }
    return std::nullopt;
}

// Visits the sequences that lie directly in an item. The item may be const or not.
template <class AnItem, class Visit>
void for_each_sequence(AnItem& item, const Visit& visit) {
    for (auto& choice : item.choices) visit(choice);
    for (auto* inner : {&item.operand, &item.separator, &item.arguments}) visit(*inner);
}

// Visits an item, and then all the items inside it, at any depth.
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
