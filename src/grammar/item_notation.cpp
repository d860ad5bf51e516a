#include "grammar/item_notation.hpp"

#include "text/compose.hpp"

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
    if (item.kind == Item::Kind::symbol)
        return item.symbol.spelling() + notation_of_arguments(item.arguments, labels);
    if (item.operand.empty()) return notation_of_group(item, labels);
    const char suffix = item.kind == Item::Kind::option ? '?'
                        : item.kind == Item::Kind::star ? '*'
                                                        : '+';
    std::string text = notation_of(item.operand[0], labels) + suffix;
    if (item.separator.empty()) return text;
    return compose("({} % {})", text, notation_of(item.separator[0], labels));
}

}  // namespace

std::string notation_of(const Item& item, Labels labels) {
    const bool shows_label = labels == Labels::shown && !item.label.empty();
    return notation_before_label(item, labels) + (shows_label ? '@' + item.label : "");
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

}  // namespace plyx::detail
