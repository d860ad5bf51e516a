#include "runtime/tree/trivia.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/tree/tree_builder.hpp"
#include "runtime/tree/tree_rule.hpp"

namespace plyx::detail {
namespace {

// The names of a tree with trivia. A node is a token if its name's number is low, so the new names
// go between those of the terminals and those of the other nodes. In order, they are: each terminal
// again, for a token that was dropped; each token rule; `$ignored`; and `$illegal`.
struct TriviaNames {
    TriviaNames(const Vocabulary& of, const TreeData& tree)
        : vocabulary(of.shared_from_this()),
          first(static_cast<std::uint32_t>(tree.terminal_count)),
          ignored(2 * first + static_cast<std::uint32_t>(of.lexicon().rules.size())) {
        all = joined(of.names.of_nodes(), of.names.of_trivia());
        ids = joined(of.names.node_ids(), of.names.trivia_ids());
    }

    template <class T>
    std::vector<T> joined(std::vector<T> of_nodes, const std::vector<T>& of_trivia) const {
        std::vector<T> added(of_nodes.begin(), of_nodes.begin() + first);
        added.insert(added.end(), of_trivia.begin(), of_trivia.end());
        of_nodes.insert(of_nodes.begin() + first, added.begin(), added.end());
        return of_nodes;
    }

    std::uint32_t end() const { return ignored + 2; }
    std::uint32_t of(const ParseContext::Trivia& text) const {
        if (text.rule) return 2 * first + text.rule->index;
        return text.terminal ? first + text.terminal->index : ignored + 1;
    }

    std::shared_ptr<const Vocabulary> vocabulary;
    std::uint32_t first;
    std::uint32_t ignored;
    std::vector<const std::string*> all;
    std::vector<std::uint32_t> ids;
};

// Copies a tree into a new array, with a trivia leaf for each gap between the children of a node.
class TriviaCopier {
public:
    TriviaCopier(const TreeData& tree, const TriviaNames& names,
                 std::span<const ParseContext::Trivia> named, std::size_t start_symbol)
        : name_bits(static_cast<int>(std::bit_width(names.all.size()))),
          tree_(tree),
          names_(names),
          named_(named),
          start_(renumbered(static_cast<std::uint32_t>(start_symbol))),
          new_children_(tree.node_count, NodeRange{0, 0}) {}

    // One pass is enough, since children stand before their parents in both arrays.
    void copy(std::uint32_t text_size) {
        const std::span old_nodes(tree_.nodes.get(), tree_.node_count);
        for (const NodeData& node : old_nodes) {
            // Under GLR, several nodes can share their children.
            if (node.child_count == 0 || new_children_[node.first_child].count != 0) continue;
            std::vector<NodeData>& children = spare_;
            children.clear();
            for (const NodeData& child : old_nodes.subspan(node.first_child, node.child_count)) {
                children.push_back(translated(child));
            }
            new_children_[node.first_child] = add_children(node, children);
        }
        const NodeData root = widened(translated(old_nodes.back()), 0, text_size, true);
        *nodes.extend(1) = root;
    }

    const int name_bits;
    NodeArray nodes;

private:
    std::uint32_t renumbered(std::uint32_t symbol) const {
        const std::uint32_t name = symbol & tree_.name_mask;
        const std::uint32_t label = (symbol & tree_.label_mask) >> std::countr_one(tree_.name_mask);
        return (symbol & ~NodeData::symbol_mask) | label << name_bits |
               (name < names_.first ? name : name + names_.end() - names_.first);
    }

    bool is_token(const NodeData& node) const {
        const std::uint32_t name = node.symbol & ((1U << name_bits) - 1);
        return name < names_.first && name != error_terminal.index;
    }

    NodeData translated(const NodeData& old) {
        NodeData node{renumbered(old.symbol), old.begin, old.end, 0, 0};
        if (is_token(node)) return node;
        const NodeRange children =
            old.child_count != 0 ? new_children_[old.first_child] : add_children(node, {});
        node.first_child = children.first;
        node.child_count = children.count;
        return node;
    }

    // Makes `node` span the text from `begin` to `end`, by giving it the trivia around it. A token
    // can have no children, so it gets a parent with the name of the start symbol.
    NodeData widened(NodeData node, std::uint32_t begin, std::uint32_t end, bool is_root) {
        const bool needs_parent = is_token(node);
        if (node.begin == begin && node.end == end && !is_root) return node;
        std::vector<NodeData> children(nodes.data() + node.first_child,
                                       nodes.data() + node.first_child + node.child_count);
        if (needs_parent) children.push_back(node);
        node = {needs_parent ? start_ : node.symbol, begin, end, 0, 0};
        const NodeRange added = add_children(node, children);
        return {node.symbol, begin, end, added.first, added.count};
    }

    NodeRange add_children(const NodeData& parent, std::span<NodeData> children) {
        const bool are_readings = (parent.symbol & NodeData::ambiguous) != 0;
        if (are_readings) {
            for (NodeData& child : children)
                child = widened(child, parent.begin, parent.end, false);
        }
        const std::uint32_t first = nodes.size();
        std::uint32_t offset = parent.begin;
        for (const NodeData& child : children) {
            add_gap(offset, std::min(child.begin, parent.end));
            *nodes.extend(1) = child;
            offset = std::max(offset, child.end);
        }
        add_gap(offset, parent.end);
        return {first, nodes.size() - first};
    }

    void add_gap(std::size_t begin, std::size_t end) {
        if (begin >= end) return;
        const auto add = [&](std::uint32_t name, std::size_t until) {
            if (until > begin)
                *nodes.extend(1) = leaf_of({name, std::exchange(begin, until), until});
        };
        const auto begin_of = [](const ParseContext::Trivia& text) { return text.span.begin; };
        for (auto text = std::ranges::lower_bound(named_, begin, {}, begin_of);
             text != named_.end() && text->span.begin < end; ++text) {
            add(names_.ignored, text->span.begin);
            add(names_.of(*text), std::min(text->span.end, end));
        }
        add(names_.ignored, end);
    }

    const TreeData& tree_;
    const TriviaNames& names_;
    std::span<const ParseContext::Trivia> named_;
    const std::uint32_t start_;
    std::vector<NodeRange> new_children_;  // by the old index of the first child
    std::vector<NodeData> spare_;
};

}  // namespace

void sort_trivia(ParseContext& context) {
    const auto begin_of = [](const ParseContext::Trivia& text) { return text.span.begin; };
    if (!std::ranges::is_sorted(context.trivia, {}, begin_of))
        std::ranges::stable_sort(context.trivia, {}, begin_of);
}

std::shared_ptr<TreeData> with_trivia(const TreeData& tree, ParseContext& context,
                                      NonterminalId start) {
    sort_trivia(context);
    const auto names = std::make_shared<const TriviaNames>(context.vocabulary(), tree);
    TriviaCopier copier(tree, *names, context.trivia, context.grammar().number(start));
    const int label_bits = std::popcount(tree.label_mask);
    if (copier.name_bits + label_bits > std::countr_one(NodeData::symbol_mask)) {
        throw_grammar_error(context.vocabulary().place, "limit",
                            "a node cannot tell so many symbols, labels and trivia apart");
    }
    copier.copy(static_cast<std::uint32_t>(tree.source.text().size()));

    auto whole = std::make_shared<TreeData>(tree.source);
    whole->names = {names, &names->all};
    whole->ids = names->ids.data();
    whole->labels = tree.labels;
    whole->name_mask = (1U << copier.name_bits) - 1;
    whole->label_mask = ((1U << label_bits) - 1) << copier.name_bits;
    whole->first_trivia = names->first;
    whole->terminal_count = names->end();
    whole->node_count = copier.nodes.size();
    whole->nodes = copier.nodes.release();
    return whole;
}

}  // namespace plyx::detail
