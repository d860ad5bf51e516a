// The semantic actions for productions, which `.plyx` and Bison files share. PEGTL calls them as it
// matches plyx_syntax.hpp or bison_syntax.hpp, and they build the alternatives of a Definition.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/string_literal.hpp"

namespace plyx::detail {

// Each public member takes the text that was matched, and may throw Unreadable.
class RuleReader {
public:
    explicit RuleReader(Place whole) : whole_(std::move(whole)) {}

    void name_rule(std::string_view name);
    void open_alternative(std::string_view colon_or_bar);
    void close_alternative(std::string_view body);
    void add_symbol(std::string_view symbol);
    void add_end_of_input(std::string_view name) { add_symbol(name); }
    void open_wildcard(std::string_view sign);
    void exclude(std::string_view terminal);
    void close_wildcard(std::string_view terminals);
    void open_group(std::string_view bracket);
    void add_choice(std::string_view bar);
    void close_group(std::string_view bracket);
    void close_arguments(std::string_view bracket);
    void close_parameters(std::string_view bracket);
    // Each of `[`, `!`, `%sameline` and `%insert` adds an item, which the next three complete.
    void open_condition(std::string_view opener);
    void add_flag(std::string_view sign_and_name);
    void add_operand(std::string_view operand);
    void extend_item(std::string_view last_text);
    void set_failure(std::string_view message);
    // A word of the notation that adds nothing. An editor still colours it.
    void read_word(std::string_view /*word*/) const {}
    void set_label(std::string_view name);
    void name_node(std::string_view name);
    void add_suffix(std::string_view suffix);
    void add_separator(std::string_view separator);
    void mark_lazy(std::string_view directive);
    void mark_right_associative(std::string_view word);
    void mark_empty(std::string_view directive);
    void set_precedence(std::string_view symbol);
    void set_priority(std::string_view number);
    void check_in_alternative(std::string_view directive) const;

    Definition definition;

protected:
    std::string (*literal_value)(std::string_view) = string_value;  // Python's, or C's

    Place at(std::string_view part) const;
    std::string_view text_before(std::string_view part) const {
        return {whole_.text().data(), part.data()};
    }
    Word word(std::string_view name) const { return {std::string(name), at(name)}; }
    SymbolName symbol_name(std::string_view name_or_string) const;
    void abandon_groups() { open_groups_.clear(); }
    Sequence& sequence() {
        return open_groups_.empty() ? current_.items : open_groups_.back().choices.back();
    }

private:
    void check_is_open(std::string_view item) const;
    Sequence close_angles();
    void wrap_last(Item::Kind kind, std::string_view last_text);

    Place whole_;
    Word lhs_;
    Sequence parameters_;
    Alternative current_;
    std::string_view empty_mark_;
    std::vector<Item> open_groups_;
};

}  // namespace plyx::detail
