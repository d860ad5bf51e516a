// Builds alternatives as the grammar of productions is matched.
#pragma once

#include <string_view>
#include <vector>

#include "grammar/definition.hpp"
#include "notation/string_literal.hpp"

namespace plyx::detail {

// Each public member takes the text that was matched, and may throw Unreadable.
class RuleReader {
public:
    explicit RuleReader(Place whole) : whole_(std::move(whole)) {}

    void name_rule(std::string_view name);
    void open_alternative(std::string_view colon_or_bar);
    void close_alternative(std::string_view body);
    void add_symbol(std::string_view symbol);
    void open_group(std::string_view bracket);
    void add_choice(std::string_view bar);
    void close_group(std::string_view bracket);
    void close_arguments(std::string_view bracket);
    void close_parameters(std::string_view bracket);
    void set_label(std::string_view name);
    void name_node(std::string_view name);
    void add_suffix(std::string_view suffix);
    void add_separator(std::string_view separator);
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
