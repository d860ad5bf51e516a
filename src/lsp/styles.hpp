// How an editor shows the symbols of a language: by its hints, and else by their looks.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "language/language.hpp"
#include "plyx/tree.hpp"

namespace plyx::detail::lsp {

class Styles {
public:
    explicit Styles(const Language& language);

    // One of `token_types`, or empty.
    std::string_view type_of(Tree::Node leaf) const;
    // One of `symbol_kinds`, or empty.
    std::string_view kind_of(Tree::Node node) const;

    std::multimap<std::string, std::string> keywords;  // by terminal

private:
    void add_fixed_text(const std::string& terminal, const std::string& text);

    std::unordered_map<std::string, std::string> types_, kinds_;
    std::unordered_set<std::string> dropped_rules_;
};

}  // namespace plyx::detail::lsp
