#include "frontend/resolve/item_notation.hpp"

#include "model/language/grammar.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

std::string notation_of_group(const Item& group, Labels labels) {
    if (group.choices.size() == 1 && group.choices[0].size() == 1)
        return notation_of(group.choices[0][0], labels);
    std::string text;
    for (const Sequence& choice : group.choices) {
        if (&choice != group.choices.data()) text += " |";
        for (const Item& member : choice)
            text.append(text.empty() ? "" : " ").append(notation_of(member, labels));
    }
    return '(' + text + ')';
}

std::string notation_before_label(const Item& item, Labels labels) {
    if (item.kind == Item::Kind::symbol || item.excluded)
        return item.symbol.spelling() + notation_of_arguments(item.arguments, labels);
    if (item.kind == Item::Kind::guard) return "";
    if (item.kind == Item::Kind::same_line) return "%sameline";
    if (item.kind == Item::Kind::restriction) return '!' + notation_of(item.operand[0], labels);
    if (item.kind == Item::Kind::insertion) {
        return compose(
            "%insert({}{})", notation_of(item.operand[0], labels),
            item.separator.empty() ? "" : " before " + notation_of(item.separator[0], labels));
    }
    if (item.operand.empty()) return notation_of_group(item, labels);
    const char suffix = item.kind == Item::Kind::option ? '?'
                        : item.kind == Item::Kind::star ? '*'
                                                        : '+';
    std::string text = notation_of(item.operand[0], labels) + suffix;
    if (!item.separator.empty())
        text = compose("({} % {})", text, notation_of(item.separator[0], labels));
    return item.is_lazy ? text + " %lazy" : text;
}

}  // namespace

std::string notation_of(const Item& item, Labels labels) {
    const bool shows_label = labels == Labels::shown && !item.label.empty();
    return notation_before_label(item, labels) + notation_of_flags(item) +
           (shows_label ? '@' + item.label : "");
}

std::string notation_of_flags(const Item& item) {
    std::string text;
    for (const auto& [name, is_on] : item.flags)
        text.append(text.empty() ? "[" : ", ").append(is_on ? "+" : "-").append(name.text);
    return text.empty() ? text : text + ']';
}

std::string notation_of_arguments(const Sequence& arguments, Labels labels) {
    std::string text;
    for (const Item& argument : arguments)
        text.append(text.empty() ? "<" : ", ").append(notation_of(argument, labels));
    return text.empty() ? text : text + '>';
}

std::string head_of(const Alternative& alternative) {
    return alternative.lhs.text + notation_of_arguments(alternative.parameters, Labels::shown);
}

std::string notation_of_wildcard(const std::vector<SymbolName>& excluded) {
    if (excluded.empty()) return ".";
    std::string names;
    for (const SymbolName& name : excluded)
        names += (names.empty() ? "" : " | ") + (name.quoted ? in_quotes(name.text) : name.text);
    return excluded.size() == 1 ? '~' + names : "~(" + names + ')';
}

}  // namespace plyx::detail
