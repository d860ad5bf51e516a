#include "tree/trivia.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "grammar/definition.hpp"
#include "tree/tree_builder.hpp"
#include "tree/tree_rule.hpp"

namespace plyx::detail {
namespace {

// The names of trivia lie between those of the terminals and those of the other nodes: one for each
// terminal again, one for each token rule, and two for text that no rule has matched.
struct TriviaNames {
    TriviaNames(const Vocabulary& of, const TreeData& tree)
        : vocabulary(of.shared_from_this()),
          first(static_cast<std::uint32_t>(tree.terminal_count)),
          ignored(2 * first + static_cast<std::uint32_t>(of.lexicon().rules.size())) {
        const auto terminals = std::span(*tree.names).first(first);
        for (int i = 0; i < 2; ++i) all.insert(all.end(), terminals.begin(), terminals.end());
        for (const TokenRule& rule : of.lexicon().rules)
            own.emplace_back(without_token_prefix(rule.name));
        own.insert(own.end(), {"$ignored", "$illegal"});
        for (const std::string& name : own) all.push_back(&name);
        all.insert(all.end(), tree.names->begin() + first, tree.names->end());
    }

    std::uint32_t end() const { return ignored + 2; }
    std::uint32_t of(const Run::Trivia& text) const {
        if (text.rule) return 2 * first + text.rule->index;
        return text.terminal ? first + text.terminal->index : ignored + 1;
    }

    std::shared_ptr<const Vocabulary> vocabulary;
    std::uint32_t first;
    std::uint32_t ignored;
    std::vector<std::string> own;
    std::vector<const std::string*> all;
};

class TriviaLayer {
public:
    TriviaLayer(const TreeData& tree, const TriviaNames& names, std::span<const Run::Trivia> named,
                std::size_t start_symbol)
        : name_bits(static_cast<int>(std::bit_width(names.all.size()))),
          tree_(tree),
          names_(names),
          named_(named),
          start_(renumbered(static_cast<std::uint32_t>(start_symbol))),
          new_children_(tree.node_count, NodeRange{0, 0}) {}

    // Children stand before their parents, in the old array and in the new.
    void lay(std::uint32_t text_size) {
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

    // The same node over more of the text. A token needs a parent for that.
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
        const auto begin_of = [](const Run::Trivia& text) { return text.span.begin; };
        for (auto text = std::ranges::lower_bound(named_, begin, {}, begin_of);
             text != named_.end() && text->span.begin < end; ++text) {
            add(names_.ignored, text->span.begin);
            add(names_.of(*text), std::min(text->span.end, end));
        }
        add(names_.ignored, end);
    }

    const TreeData& tree_;
    const TriviaNames& names_;
    std::span<const Run::Trivia> named_;
    const std::uint32_t start_;
    std::vector<NodeRange> new_children_;  // by the old index of the first
    std::vector<NodeData> spare_;
};

}  // namespace

std::shared_ptr<TreeData> with_trivia(const TreeData& tree, Run& run, NonterminalId start) {
    std::ranges::stable_sort(run.trivia, {},
                             [](const Run::Trivia& text) { return text.span.begin; });
    const auto names = std::make_shared<const TriviaNames>(run.vocabulary(), tree);
    TriviaLayer layer(tree, *names, run.trivia, run.grammar().number(start));
    const int label_bits = std::popcount(tree.label_mask);
    if (layer.name_bits + label_bits > std::countr_one(NodeData::symbol_mask)) {
        throw_grammar_error(run.vocabulary().place, "limit",
                            "a node cannot tell so many symbols, labels and trivia apart");
    }
    layer.lay(static_cast<std::uint32_t>(tree.source.text().size()));

    auto whole = std::make_shared<TreeData>(tree.source);
    whole->names = {names, &names->all};
    whole->labels = tree.labels;
    whole->name_mask = (1U << layer.name_bits) - 1;
    whole->label_mask = ((1U << label_bits) - 1) << layer.name_bits;
    whole->first_trivia = names->first;
    whole->terminal_count = names->end();
    whole->node_count = layer.nodes.size();
    whole->nodes = layer.nodes.release();
    return whole;
}

}  // namespace plyx::detail
