#include "frontend/syntax/rule_reader.hpp"

#include <algorithm>

#include "frontend/resolve/item_notation.hpp"
#include "frontend/syntax/string_literal.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_suffixes = 4;

}  // namespace

Place RuleReader::at(std::string_view part) const {
    return place_of(part, whole_);
}

SymbolName RuleReader::symbol_name(std::string_view name_or_string) const {
    const bool quoted = name_or_string.ends_with('\'') || name_or_string.ends_with('"');
    return {quoted ? literal_value(name_or_string) : std::string(name_or_string), quoted,
            at(name_or_string)};
}

void RuleReader::name_rule(std::string_view name) {
    lhs_ = word(name);
    parameters_.clear();
    current_.node.reset();
    current_.failure.clear();
}

void RuleReader::open_alternative(std::string_view colon_or_bar) {
    current_ = {.lhs = lhs_, .place = at(colon_or_bar), .parameters = parameters_};
    empty_mark_ = {};
}

void RuleReader::close_alternative(std::string_view body) {
    if (!current_.items.empty()) {
        if (!empty_mark_.empty()) throw Unreadable{empty_mark_, "this alternative is not empty"};
        current_.place.span = {current_.items.front().place.span.begin, at(body).span.end};
    }
    definition.alternatives.add(std::move(current_));
}

void RuleReader::add_symbol(std::string_view symbol) {
    check_is_open(symbol);
    sequence().push_back({.symbol = symbol_name(symbol), .place = at(symbol)});
}

void RuleReader::open_wildcard(std::string_view sign) {
    add_symbol(sign);
    sequence().back().excluded.emplace();
}

void RuleReader::exclude(std::string_view terminal) {
    sequence().back().excluded->push_back(symbol_name(terminal));
}

void RuleReader::close_wildcard(std::string_view terminals) {
    Item& wildcard = sequence().back();
    wildcard.symbol.text = notation_of_wildcard(*wildcard.excluded);
    wildcard.place.span.end = at(terminals).span.end;
}

void RuleReader::open_group(std::string_view bracket) {
    check_is_open(bracket);
    if (open_groups_.size() == max_nesting) {
        throw Unreadable{bracket, compose("groups nest deeper than the limit of {}", max_nesting)};
    }
    open_groups_.push_back({.kind = Item::Kind::group, .choices = {{}}, .place = at(bracket)});
}

void RuleReader::add_choice(std::string_view /*bar*/) {
    open_groups_.back().choices.emplace_back();
}

void RuleReader::close_group(std::string_view bracket) {
    Item group = std::move(open_groups_.back());
    open_groups_.pop_back();
    group.place.span.end = at(bracket).span.end;
    sequence().push_back(std::move(group));
    if (bracket != ")") wrap_last(bracket == "]" ? Item::Kind::option : Item::Kind::star, bracket);
}

// What stands between `<` and `>` has been read as a group, with one item for each choice.
Sequence RuleReader::close_angles() {
    Sequence items;
    for (Sequence& choice : open_groups_.back().choices) items.push_back(std::move(choice.front()));
    open_groups_.pop_back();
    return items;
}

void RuleReader::close_arguments(std::string_view bracket) {
    Sequence arguments = close_angles();
    sequence().back().arguments = std::move(arguments);
    sequence().back().place.span.end = at(bracket).span.end;
}

void RuleReader::close_parameters(std::string_view /*bracket*/) {
    parameters_ = close_angles();
}

void RuleReader::open_condition(std::string_view opener) {
    check_is_open(opener);
    const Item::Kind kind = opener == "["         ? Item::Kind::guard
                            : opener == "!"       ? Item::Kind::restriction
                            : opener == "%insert" ? Item::Kind::insertion
                                                  : Item::Kind::same_line;
    sequence().push_back({.kind = kind, .place = at(opener)});
}

void RuleReader::add_flag(std::string_view sign_and_name) {
    const std::string_view name = sign_and_name.substr(1);
    std::vector<WrittenFlag>& flags = sequence().back().flags;
    if (std::ranges::any_of(flags, [&](const WrittenFlag& one) { return one.name.text == name; }))
        throw Unreadable{name, "this flag is named twice"};
    flags.push_back({word(name), sign_and_name.starts_with('+')});
}

// The operand has been added as an item of its own.
void RuleReader::add_operand(std::string_view operand) {
    Item added = std::move(sequence().back());
    sequence().pop_back();
    sequence().back().operand.push_back(std::move(added));
    extend_item(operand);
}

void RuleReader::extend_item(std::string_view last_text) {
    sequence().back().place.span.end = at(last_text).span.end;
}

void RuleReader::set_failure(std::string_view message) {
    check_is_open(message);
    current_.failure = literal_value(message);
    if (current_.failure.empty()) throw Unreadable{message, "the message cannot be empty"};
}

void RuleReader::set_label(std::string_view name) {
    Item& item = sequence().back();
    if (!item.label.empty()) throw Unreadable{name, "this item has a label already"};
    item.label = name;
    item.place.span.end = at(name).span.end;
}

void RuleReader::name_node(std::string_view name) {
    if (current_.node) throw Unreadable{name, "this alternative's node has a name already"};
    check_is_open(name);
    current_.node = word(name);
}

void RuleReader::check_is_open(std::string_view item) const {
    if (!current_.failure.empty())
        throw Unreadable{item, "`-> fail(...)` must end its alternative"};
    if (!current_.node) return;
    throw Unreadable{item, compose("`-> {}` must end its alternative", current_.node->text)};
}

void RuleReader::add_suffix(std::string_view suffix) {
    std::size_t count = 0;
    for (const Item* item = &sequence().back(); !item->operand.empty();
         item = item->operand.data()) {
        if (++count == max_suffixes) throw Unreadable{suffix, "too many of ? * + in a row"};
    }
    wrap_last(suffix == "?"   ? Item::Kind::option
              : suffix == "*" ? Item::Kind::star
                              : Item::Kind::plus,
              suffix);
}

void RuleReader::wrap_last(Item::Kind kind, std::string_view last_text) {
    Item& last = sequence().back();
    Item wrapper{.kind = kind, .place = last.place};
    wrapper.place.span.end = at(last_text).span.end;
    wrapper.operand.push_back(std::move(last));
    last = std::move(wrapper);
}

// The separator has been added as an item of its own.
void RuleReader::add_separator(std::string_view separator) {
    Sequence& items = sequence();
    Item& list = items[items.size() - 2];
    list.separator.push_back(std::move(items.back()));
    list.place.span.end = at(separator).span.end;
    items.pop_back();
}

void RuleReader::mark_lazy(std::string_view directive) {
    Item& item = sequence().back();
    if (item.operand.empty())
        throw Unreadable{directive, "%lazy follows an option or a repetition"};
    item.is_lazy = true;
    item.place.span.end = at(directive).span.end;
}

void RuleReader::mark_right_associative(std::string_view /*word*/) {
    current_.is_right_associative = true;
}

void RuleReader::mark_empty(std::string_view directive) {
    if (open_groups_.empty()) empty_mark_ = directive;
}

void RuleReader::check_in_alternative(std::string_view directive) const {
    if (open_groups_.empty()) return;
    throw Unreadable{directive, "this belongs to a whole alternative: move it out of the group"};
}

void RuleReader::set_precedence(std::string_view symbol) {
    if (current_.precedence) throw Unreadable{symbol, "this alternative has a %prec already"};
    current_.precedence = symbol_name(symbol);
}

void RuleReader::set_priority(std::string_view number) {
    const bool is_negative = number.starts_with('-');
    const auto size = static_cast<int>(number_value(number.substr(is_negative ? 1 : 0)));
    current_.priority = is_negative ? -size : size;
}

}  // namespace plyx::detail
