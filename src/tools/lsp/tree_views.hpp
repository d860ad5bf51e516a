// What an editor shows of a tree that has trivia: its colours, folds, outline and selections.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/language/language.hpp"
#include "plyx/tree.hpp"
#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

// How the symbols of a language are shown. `%highlight` and `%outline` decide. Without them, a
// terminal of one spelling is a keyword or an operator, and dropped text is a comment.
class Styles {
public:
    explicit Styles(const Language& language);

    // Returns one of `token_types`, or nothing for a leaf that has no colour.
    std::string_view type_of(Tree::Node leaf) const;
    // Returns one of `symbol_kinds`, or nothing for a node that is not in the outline.
    std::string_view kind_of(Tree::Node node) const;

private:
    std::unordered_map<std::string, std::string> types_, kinds_;
    std::unordered_set<std::string> dropped_rules_;
};

std::vector<SemanticToken> semantic_tokens_of(const Tree& tree, const Styles& styles);
std::vector<Fold> folds_of(const Tree& tree, const Styles& styles);
std::vector<DocumentSymbol> outline_of(const Tree& tree, const Styles& styles);
std::vector<Span> spans_around(const Tree& tree, std::size_t offset);

}  // namespace plyx::detail::lsp
