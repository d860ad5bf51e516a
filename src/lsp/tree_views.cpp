#include "lsp/tree_views.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "text/utf8.hpp"

namespace plyx::detail::lsp {
namespace {

using Node = Tree::Node;

// As `Tree::walk`, but an ambiguous node stands for its first reading.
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

// A node's first and last children that are no trivia. The root holds the trivia around it too.
struct Ends {
    explicit Ends(Node node) : span(node.span()) {
        for (const Node child : node.children()) {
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

// A DEDENT stands at the next line's first token, so a block's span takes in the blank lines and
// comments before that. This follows a walk, and cuts them off a node that the walk is leaving.
class LastWritten {
public:
    void see(Node node) {
        if (node.is_token() && !node.is_trivia() && node.span().size() != 0) end_ = node.span().end;
    }
    void trim(Span& span) const { span.end = std::clamp(end_, span.begin, span.end); }

private:
    std::size_t end_ = 0;
};

// Its field `name`, else its first token that is not quoted, else all of it.
Node name_of(Node node) {
    if (const auto field = node.field("name")) return *field;
    for (const Node child : node.children()) {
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

std::vector<Colour> colours_of(const Tree& tree, const Styles& styles) {
    std::vector<Colour> colours;
    walk_one_reading(tree, [&](Node node) {
        const std::string_view type = node.is_token() ? styles.type_of(node) : "";
        if (!type.empty()) colours.push_back({node.span(), type});
    });
    return colours;
}

std::vector<Fold> folds_of(const Tree& tree, const Styles& styles) {
    std::vector<Fold> folds;
    std::vector<std::pair<Node, std::size_t>> open;  // with the index of each one's fold
    LastWritten written;
    walk_one_reading(
        tree,
        [&](Node node) {
            written.see(node);
            if (node.is_token()) {
                const std::string_view type = styles.type_of(node);
                if (!type.empty()) folds.push_back({node.span(), type == "comment"});
            } else if (const Ends ends(node); ends.has_token()) {
                open.emplace_back(node, folds.size());
                folds.push_back({ends.span});
            }
        },
        [&](Node node) {
            if (open.empty() || open.back().first != node) return;
            written.trim(folds[open.back().second].span);
            open.pop_back();
        });
    return folds;
}

std::vector<Heading> outline_of(const Tree& tree, const Styles& styles) {
    std::vector<Heading> headings;
    std::vector<std::size_t> open;
    LastWritten written;
    const auto is_listed = [&](Node node) {
        return !node.is_token() && !styles.kind_of(node).empty();
    };
    walk_one_reading(
        tree,
        [&](Node node) {
            written.see(node);
            if (!is_listed(node)) return;
            const Span name_span = Ends(name_of(node)).span;
            const std::string text = first_line_of(tree.source().text(name_span));
            headings.push_back({text.empty() ? node.symbol() : text, styles.kind_of(node),
                                Ends(node).span, name_span, open.size()});
            open.push_back(headings.size() - 1);
        },
        [&](Node node) {
            if (!is_listed(node)) return;
            Heading& heading = headings[open.back()];
            open.pop_back();
            written.trim(heading.span);
            heading.name_span = {std::min(heading.name_span.begin, heading.span.end),
                                 std::min(heading.name_span.end, heading.span.end)};
        });
    return headings;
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
