// The semantic actions of bison_syntax.hpp, which build a Definition from a Bison file.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/bison_file.hpp"
#include "frontend/syntax/bison_settings.hpp"
#include "frontend/syntax/rule_reader.hpp"

namespace plyx::detail {

class BisonReader : public RuleReader {
public:
    BisonReader(const Place& whole, Diagnostics& diagnostics);

    void add_comment(std::string_view comment) { comments_[comment.data()] = comment; }
    // Skips `@NAME@` in a `.in` file, which `configure` has yet to fill in. False in any other
    // file.
    bool skip_placeholder(std::string_view placeholder);

    void open_declaration(std::string_view name);
    void add_argument(std::string_view argument) { arguments_.push_back(argument); }
    void close_declaration(std::string_view all);

    // These four count the brackets in an action or a type tag.
    void open_first(std::string_view /*bracket*/) { depth_ = 1; }
    void open_another(std::string_view /*bracket*/) { ++depth_; }
    bool close_last(std::string_view /*bracket*/) { return --depth_ == 0; }
    // The digraph `%>` closes anything but the action itself.
    void close_inner(std::string_view /*bracket*/) {
        depth_ = std::max<std::size_t>(depth_, 2) - 1;
    }

    void add_rule_symbol(std::string_view symbol);
    void add_code(std::string_view code);
    void close_rule(std::string_view body);

    // An alias may be declared after its uses, so they are all replaced at the end.
    BisonFile finish() &&;

private:
    void declare_tokens(std::optional<Associativity> associativity);
    void note_typed_tokens();
    void read_setting();
    void check_literal(std::string_view literal);
    void keep_pending_code();
    void replace_alias(SymbolName& symbol);

    Diagnostics& diagnostics_;
    BisonSettingsReader settings_;
    BisonFile file_;
    std::map<const char*, std::string_view>
        comments_;  // by position, since backtracking passes some twice

    std::size_t depth_ = 0;
    std::string_view declaration_;
    std::vector<std::string_view> arguments_;
    std::string_view pending_code_;  // the last action; a mid-rule one if more follows

    std::map<std::string, SymbolName> aliases_;  // by the string's text
    std::map<std::string, std::string> built_in_names_;
    std::set<std::string> characters_;  // the texts of the literals in single quotes
};

}  // namespace plyx::detail
