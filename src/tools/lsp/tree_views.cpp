#include "tools/lsp/tree_views.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "api/fixed_texts.hpp"
#include "frontend/resolve/definition.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail::lsp {
namespace {

using Node = Tree::Node;

bool is_blank(std::string_view text) {
    return text.find_first_not_of(" \t\r\n\f\v") == std::string_view::npos;
}

// Walks as `Tree::walk` does, but takes only the first reading of an ambiguous node.
template <class Enter, class Leave = void (*)(Node)>
void walk_one_reading(
    const Tree& tree, Enter enter, Leave leave = [](Node) {}) {
    std::vector<Node> path;
    const auto is_taken = [&](Node node) {
        return path.empty() || !path.back().is_ambiguous() || path.back()[0] == node;
    };
    tree.walk(
        [&](Node node) {
            const bool takes = is_taken(node);
            if (takes && !node.is_ambiguous()) enter(node);
            path.push_back(node);
            return takes;
        },
        [&](Node node) {
            path.pop_back();
            if (is_taken(node) && !node.is_ambiguous()) leave(node);
        });
}

// A node's first and last children that are not trivia, and the span between them. That differs
// from the node's own span at the root, which also holds the trivia around the whole text.
struct Ends {
    explicit Ends(Node node) : span(node.span()) {
        for (const Node& child : node.children()) {
            if (child.is_trivia()) continue;
            if (!first) first = child;
            last = child;
        }
        if (first) span = {first->span().begin, last->span().end};
    }

    // A node with a token at neither end is only a list, such as a block's statements. Folding it
    // would compete with folding its first item, which starts on the same line.
    bool has_token() const { return first && (first->is_token() || last->is_token()); }

    std::optional<Node> first, last;
    Span span;
};

// A node is named by its field `name`, else by its first unquoted token, else by all of its text.
Node name_of(Node node) {
    // `Node::field` would throw for a grammar that has no such label.
    for (const Node& child : node.children()) {
        if (child.label() == "name") return child;
    }
    for (const Node& child : node.children()) {
        if (child.is_token() && !child.is_trivia() && !child.symbol().starts_with('\''))
            return child;
    }
    return node;
}

std::string first_line_of(std::string_view text) {
    constexpr std::size_t longest = 100;
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    std::size_t size = std::min(text.substr(0, longest).find_first_of("\r\n"), longest);
    while (size < text.size() && is_continuation_byte(text[size])) ++size;
    return std::string(text.substr(0, size));
}

}  // namespace

Styles::Styles(const Language& language) {
    for (const TokenRule& rule : language.lexicon.rules) {
        if (!rule.terminal) dropped_rules_.emplace(without_token_prefix(rule.name));
    }
    for (const FixedText& fixed : fixed_texts(language.lexicon)) {
        if (is_blank(fixed.text)) continue;
        types_[language.grammar.name(fixed.terminal)] = fixed.is_keyword() ? "keyword" : "operator";
    }
    for (const auto& [symbol, type] : language.hints.highlights) types_[symbol] = type;
    for (const auto& [symbol, kind] : language.hints.outlined) kinds_[symbol] = kind;
}

std::string_view Styles::type_of(Node leaf) const {
    if (const auto found = types_.find(leaf.symbol()); found != types_.end()) return found->second;
    const bool is_dropped = leaf.is_trivia() && dropped_rules_.contains(leaf.symbol());
    return is_dropped && !is_blank(leaf.text()) ? "comment" : "";
}

std::string_view Styles::kind_of(Node node) const {
    const auto found = kinds_.find(node.symbol());
    return found != kinds_.end() ? found->second : std::string_view();
}

std::vector<SemanticToken> semantic_tokens_of(const Tree& tree, const Styles& styles) {
    std::vector<SemanticToken> tokens;
    walk_one_reading(tree, [&](Node node) {
        const std::string_view type = node.is_token() ? styles.type_of(node) : "";
        if (!type.empty()) tokens.push_back({node.span(), type});
    });
    return tokens;
}

std::vector<Fold> folds_of(const Tree& tree, const Styles& styles) {
    std::vector<Fold> folds;
    walk_one_reading(tree, [&](Node node) {
        if (node.is_token()) {
            const std::string_view type = styles.type_of(node);
            if (!type.empty()) folds.push_back({node.span(), type == "comment"});
        } else if (const Ends ends(node); ends.has_token()) {
            folds.push_back({ends.span});
        }
    });
    return folds;
}

std::vector<DocumentSymbol> outline_of(const Tree& tree, const Styles& styles) {
    std::vector<DocumentSymbol> symbols;
    std::size_t depth = 0;
    const auto is_listed = [&](Node node) {
        return !node.is_token() && !styles.kind_of(node).empty();
    };
    walk_one_reading(
        tree,
        [&](Node node) {
            if (!is_listed(node)) return;
            const Span name_span = Ends(name_of(node)).span;
            const std::string text = first_line_of(tree.source().text(name_span));
            symbols.push_back({text.empty() ? node.symbol() : text, styles.kind_of(node),
                               Ends(node).span, name_span, depth++});
        },
        [&](Node node) {
            if (is_listed(node)) --depth;
        });
    return symbols;
}

std::vector<Span> spans_around(const Tree& tree, std::size_t offset) {
    std::vector<Span> spans;
    for (Node node = tree.at(offset);; node = node.parent()) {
        const Span span = node.span();
        if (span.begin <= offset && offset <= span.end) spans.push_back(span);
        if (node == tree.root()) return spans;
    }
}

}  // namespace plyx::detail::lsp
