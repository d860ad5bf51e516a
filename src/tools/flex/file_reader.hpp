// Builds a scanner as the grammar of flex files is matched.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text/wording.hpp"
#include "tools/flex/pattern_reader.hpp"

namespace plyx::detail::flex {

// Each member that takes the text that was matched may throw Unreadable.
class FileReader : public PatternReader {
public:
    FileReader(const Place& file, bool ignores_case) : PatternReader(file) {
        scanner_.options.ignores_case = ignores_case;
    }

    void add_comment(std::string_view comment);
    void add_code(std::string_view code);
    void set_option(std::string_view name) { scanner_.options.set(option_ = name); }
    void set_option_value(std::string_view quoted) {
        if (option_ == "prefix") scanner_.options.prefix = quoted.substr(1, quoted.size() - 2);
    }
    void open_conditions(std::string_view letter) { are_exclusive_ = in_lower_case(letter) == "x"; }
    void declare_condition(std::string_view name);
    void name_definition(std::string_view name);
    void set_definition(std::string_view text);

    void open_rules(std::string_view /*mark*/) { is_among_rules_ = true; }
    void close_rules(std::string_view mark);
    void add_condition(std::string_view name_or_star);
    void open_scope(std::string_view brace);
    bool close_scope(std::string_view brace);
    void open_rule(std::string_view /*nothing*/) { open_pattern(); }
    void add_rule(std::string_view pattern);
    void add_eof_rule(std::string_view mark);
    void set_action(std::string_view code) { scanner_.rules.back().action = code; }
    void share_action(std::string_view /*bar*/) { scanner_.rules.back().shares_next_action = true; }

    void reset_braces(std::string_view /*nothing*/) { braces_ = 0; }
    void count_brace(std::string_view brace) { braces_ += brace == "{" ? 1 : -1; }
    bool are_braces_closed(std::string_view /*nothing*/) const { return braces_ <= 0; }

    Scanner finish() && { return std::move(scanner_); }

private:
    struct Scope {
        std::string_view brace;
        Conditions conditions;
    };

    Conditions take_conditions();

    std::string_view option_;  // the name that was read last
    bool are_exclusive_ = false;
    bool is_among_rules_ = false;
    std::ptrdiff_t braces_ = 0;
    std::map<std::string_view, std::size_t> condition_indexes_ = {{"INITIAL", 0}};
    Conditions named_;  // by the `<A,B>` before the next rule or scope
    Conditions with_eof_rule_;
    std::vector<Scope> scopes_;
};

}  // namespace plyx::detail::flex
