// Builds a File as the grammar in g4_syntax.hpp is matched.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "frontend/antlr/g4_file.hpp"

namespace plyx::detail::antlr {

// Each public member takes the text that was matched, and may throw Unreadable.
class G4Reader {
public:
    explicit G4Reader(Place whole) : file{std::move(whole)} {}

    void add_comment(std::string_view comment);
    void set_kind(std::string_view word);
    void name_grammar(std::string_view name) { file.name = name; }
    void add_import(std::string_view name) { file.imports.push_back(name); }
    void add_mode(std::string_view name);
    void name_option(std::string_view name) { option_ = name; }
    void set_option(std::string_view value);
    void set_element_option(std::string_view value);
    void add_code(std::string_view code);

    void mark_fragment(std::string_view /*word*/) { is_fragment_ = true; }
    void open_rule(std::string_view name);
    void close_rule(std::string_view all);
    void open_group(std::string_view bracket);
    void close_group(std::string_view bracket);
    void open_choice(std::string_view start) { choices().push_back({start}); }
    void close_choice(std::string_view all) { choice().text = all; }
    void name_choice(std::string_view name);
    void add_command(std::string_view name);
    void set_command_argument(std::string_view name) { choice().commands.back().argument = name; }

    void set_label(std::string_view name) { label_ = name; }
    void negate(std::string_view /*tilde*/) { is_negated_ = true; }
    void add_name(std::string_view name) { add(Element::Kind::name, name); }
    void add_wildcard(std::string_view dot) { add(Element::Kind::wildcard, dot); }
    void add_action(std::string_view code);
    void add_literal(std::string_view literal);
    void end_range(std::string_view literal);
    void add_set(std::string_view set);
    void set_suffix(std::string_view suffix) { choice().elements.back().suffix = suffix; }

    File file;

private:
    std::vector<Choice>& choices() {
        return open_groups_.empty() ? file.rules.back().choices : open_groups_.back().choices;
    }
    Choice& choice() { return choices().back(); }
    Element start_element(Element::Kind kind, std::string_view text);
    Element& add(Element::Kind kind, std::string_view text);

    bool is_in_rule_ = false;
    std::vector<Element> open_groups_;
    std::string_view mode_ = default_mode;
    // The rest have been read, and belong to the next rule, option or element.
    bool is_fragment_ = false;
    std::string_view option_;
    std::string_view label_;
    bool is_negated_ = false;
};

}  // namespace plyx::detail::antlr
