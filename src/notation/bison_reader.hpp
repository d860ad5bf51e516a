// Builds a definition as the grammar of Bison files is matched.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "notation/rule_reader.hpp"

namespace plyx::detail {

class BisonReader : public RuleReader {
public:
    explicit BisonReader(const Place& whole);

    void open_declaration(std::string_view name);
    void add_argument(std::string_view argument) { arguments_.push_back(argument); }
    void close_declaration(std::string_view all);

    void open_first(std::string_view /*bracket*/) { depth_ = 1; }
    void open_another(std::string_view /*bracket*/) { ++depth_; }
    bool close_last(std::string_view /*bracket*/) { return --depth_ == 0; }

    void add_rule_symbol(std::string_view symbol);
    void add_code(std::string_view code);
    void close_rule(std::string_view body);

    // An alias may be declared after its uses, so they are all replaced at the end.
    Definition finish() &&;

private:
    void declare_tokens(std::optional<Associativity> associativity);
    void keep_pending_code();
    void replace_alias(SymbolName& symbol);

    std::size_t depth_ = 0;
    std::string_view declaration_;
    std::vector<std::string_view> arguments_;
    std::string_view pending_code_;  // is a mid-rule action if anything follows it

    std::map<std::string, SymbolName> aliases_;  // by the string's text
    std::map<std::string, std::string> built_in_names_;
    std::set<std::string> characters_;  // of the literals in single quotes
};

}  // namespace plyx::detail
