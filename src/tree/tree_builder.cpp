#include "tree/tree_builder.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <span>
#include <stdexcept>

#include "parse/driver.hpp"
#include "platform/large_pages.hpp"
#include "tree/node_marks.hpp"
#include "tree/tree_rule.hpp"
#include "tree/trivia.hpp"

namespace plyx::detail {
namespace {

TreeRule::Part part_for(const Nonterminal& symbol, bool raw) {
    if (symbol.role != Nonterminal::Role::written) return TreeRule::Part::spliced;
    return !raw && symbol.list != ListRecursion::none ? TreeRule::Part::list : TreeRule::Part::node;
}

TreeRule plan_tree_rule(const Grammar& grammar, const Rule& rule, bool raw) {
    const Nonterminal& lhs = grammar.nonterminals[rule.lhs];
    TreeRule plan{.terminal_count = static_cast<std::uint32_t>(grammar.terminals.size()),
                  .collapses = !raw && !lhs.kept};
    if (part_for(lhs, raw) != TreeRule::Part::node) {
        plan.extends = lhs.list == ListRecursion::right ? lhs.list : ListRecursion::left;
    }
    for (const SymbolId symbol : rule.rhs) {
        if (symbol.is_terminal()) {
            plan.parts.push_back(TreeRule::Part::node);
        } else {
            plan.parts.push_back(part_for(grammar.nonterminals[symbol.nonterminal()], raw));
        }
    }
    if (plan.extends != ListRecursion::none && !rule.rhs.empty() && !rule.node) {
        const std::size_t end = plan.extends == ListRecursion::left ? 0 : rule.rhs.size() - 1;
        if (rule.rhs[end] == rule.lhs) plan.parts[end] = TreeRule::Part::own_list;
        plan.labels_own_list = rule.rhs[end] == rule.lhs && !rule.leaves.empty() &&
                               rule.leaves[end] < rule.labels.size() &&
                               rule.labels[rule.leaves[end]] != 0;
    }
    for (std::uint32_t index = 0; index < plan.parts.size(); ++index) {
        if (plan.parts[index] == TreeRule::Part::list) plan.lists.push_back(index);
    }
    return plan;
}

bool marks_nodes(const Grammar& grammar, const Rule& rule) {
    if (rule.node) return true;
    if (grammar.nonterminals[rule.lhs].holds_items()) return !rule.leaves.empty();
    return std::ranges::any_of(rule.labels, [](std::uint32_t label) { return label != 0; });
}

void check_room_for_marks(const Grammar& grammar) {
    const NodeMarks marks(grammar);
    for (const Rule& rule : grammar.rules) {
        const bool splices = std::ranges::any_of(rule.rhs, [&](SymbolId symbol) {
            return !symbol.is_terminal() &&
                   grammar.nonterminals[symbol.nonterminal()].holds_items();
        });
        if (rule.labels.empty() || marks.has_room_for(splices ? rule.labels.size() : 0)) continue;
        throw_grammar_error(
            rule.place, "limit",
            "a node cannot tell so many symbols and labels apart: use fewer labels, "
            "or give this rule's repetitions rules of their own");
    }
}

std::shared_ptr<TreeData> tree_of(const Vocabulary& vocabulary, Source source,
                                  std::shared_ptr<const NodeData> nodes, std::size_t count) {
    const NodeMarks marks(vocabulary.grammar());
    auto tree = std::make_shared<TreeData>(std::move(source));
    tree->names = {vocabulary.shared_from_this(), &vocabulary.names.of_nodes()};
    tree->labels = &vocabulary.grammar().labels;
    tree->name_mask = marks.name_mask();
    tree->label_mask = marks.label_mask();
    tree->terminal_count = vocabulary.grammar().terminals.size();
    tree->nodes = std::move(nodes);
    tree->node_count = count;
    return tree;
}

}  // namespace

void NodeArray::grow(std::size_t needed) {
    constexpr std::size_t most = std::numeric_limits<std::uint32_t>::max();
    if (needed > most) throw std::length_error("plyx: a tree has at most 2^32 - 1 nodes");
    const std::size_t capacity = std::min(std::max<std::size_t>(2 * needed, 64), most);
    void* larger = std::realloc(nodes_, capacity * sizeof(NodeData));
    if (larger == nullptr) throw std::bad_alloc();
    nodes_ = static_cast<NodeData*>(larger);
    capacity_ = capacity;
    prefer_large_pages(nodes_, capacity * sizeof(NodeData));
}

std::shared_ptr<const NodeData> NodeArray::release() {
    if (void* exact = std::realloc(nodes_, size_ * sizeof(NodeData))) {
        nodes_ = static_cast<NodeData*>(exact);
    }
    capacity_ = size_ = 0;
    return {std::exchange(nodes_, nullptr), [](NodeData* nodes) { std::free(nodes); }};
}

RuleSemantics TreeBuilder::bind(const Grammar& grammar, TreeKind kind) {
    const bool raw = kind == TreeKind::raw;
    check_room_for_marks(grammar);
    const auto plans = std::make_shared<std::vector<TreeRule>>();
    plans->reserve(grammar.rules.size());
    RuleSemantics semantics{
        .layout =
            SlotLayout(std::vector<const ValueType*>(grammar.symbol_count()), sizeof(NodeRange)),
        .owned = {plans}};
    for (const Rule& rule : grammar.rules) {
        const TreeRule& plan = plans->emplace_back(plan_tree_rule(grammar, rule, raw));
        const Call::Invoke invoke =
            marks_nodes(grammar, rule) ? reduce_marked
                                       : simple_reduction(grammar, rule, plan).value_or(reduce_any);
        semantics.calls.add(
            {.invoke = invoke, .action = &plan, .rule = &rule, .symbol = grammar.number(rule.lhs)});
    }
    return semantics;
}

void TreeBuilder::reduce_any(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    TreeBuilder& tree = builder_of(frame);
    const Grammar& grammar = Driver::of(frame).program().grammar;
    tree.leave_gathered(call, first, tree.gather(tree_rule_of(call), first, grammar));
}

// As the node or the list of the left-hand side.
void TreeBuilder::leave_gathered(const Call& call, Slot* first, std::uint32_t list_start) {
    const TreeRule& rule = tree_rule_of(call);
    NodeData* children = gathered_.data();
    const std::uint32_t count = gathered_.size();
    move_empty_nodes_on(children, count, first->begin);
    if (rule.extends == ListRecursion::none) {
        const NodeData node = make_node({call.symbol}, rule.collapses, children, count);
        return set_slot(*first, node.symbol, {node.first_child, node.child_count});
    }
    // A right-recursive list is reduced from its end, so it waits in reverse.
    if (rule.extends == ListRecursion::right) std::reverse(children, children + count);
    pending_.append(children, count);
    set_slot(*first, call.symbol, {list_start, pending_.size() - list_start});
}

// Puts the rule's new children in `gathered_`, and gives up their room in `pending_`. Returns where
// in `pending_` the list of the left-hand side starts.
std::uint32_t TreeBuilder::gather(const TreeRule& rule, Slot* first, const Grammar& grammar) {
    gathered_.truncate(0);
    NodeRange own{pending_.size(), 0};
    bool has_own = false;
    for (const TreeRule::Part part : rule.parts) {
        Slot& slot = *std::exchange(first, first->plus_bytes(slot_stride));
        if (part == TreeRule::Part::node) {
            *gathered_.extend(1) = node_of(slot, rule.terminal_count);
            continue;
        }
        const NodeRange items = slot.value<NodeRange>();
        if (part == TreeRule::Part::own_list) {
            own = items;
            has_own = true;
            continue;
        }
        if (!has_own) own.first = std::min(own.first, items.first);
        if (part == TreeRule::Part::spliced) {
            gathered_.append(pending_.data() + items.first, items.count);
        } else {
            const NonterminalId list(slot.symbol - rule.terminal_count);
            *gathered_.extend(1) = close_list(grammar.nonterminals[list], slot);
        }
    }
    pending_.truncate(own.first + own.count);
    return own.first;
}

NodeData TreeBuilder::close_list(const Nonterminal& list, Slot& slot) {
    const NodeRange items = slot.value<NodeRange>();
    NodeData* children = pending_.data() + items.first;
    if (list.list == ListRecursion::right) std::reverse(children, children + items.count);
    move_empty_nodes_on(children, items.count, slot.begin);
    return make_node(leaf_of({slot.symbol, slot.begin, slot.end}), !list.kept, children,
                     items.count);
}

void TreeBuilder::move_empty_nodes(NodeData* children, std::size_t count, std::size_t offset) {
    std::vector<NodeData*> waiting;
    const auto move_on = [&](NodeData& node) {
        if (node.begin > offset) return;
        node.begin = node.end = static_cast<std::uint32_t>(offset);
        for (NodeData& child : std::span(nodes_.data() + node.first_child, node.child_count)) {
            if (child.begin < offset) waiting.push_back(&child);
        }
    };
    for (std::size_t i = 0; i < count && children[i].begin == children[i].end; ++i) {
        move_on(children[i]);
    }
    while (!waiting.empty()) {
        NodeData& node = *waiting.back();
        waiting.pop_back();
        move_on(node);
    }
}

NodeData TreeBuilder::make_node(NodeData parent, bool collapses, const NodeData* children,
                                std::size_t count) {
    if (collapses && count == 1) return *children;
    parent.first_child = nodes_.size();
    parent.child_count = static_cast<std::uint32_t>(count);
    nodes_.append(children, count);
    return parent;
}

Tree TreeBuilder::finish(Run& run, TreeKind kind, NonterminalId start, Slot& slot) {
    const Grammar& grammar = run.grammar();
    const Nonterminal& symbol = grammar.nonterminals[start];
    const auto terminal_count = static_cast<std::uint32_t>(grammar.terminals.size());
    const bool is_list = part_for(symbol, kind == TreeKind::raw) == TreeRule::Part::list;
    const NodeData root = is_list ? close_list(symbol, slot) : node_of(slot, terminal_count);
    NodeMarks(grammar).set_label(*nodes_.extend(1) = root, 0);
    const std::size_t count = nodes_.size();
    const auto tree = tree_of(run.vocabulary(), run.source(), nodes_.release(), count);
    return Tree(run.vocabulary().keeps_trivia ? with_trivia(*tree, run, start) : tree);
}

std::optional<std::size_t> TreeBuilder::show(const Vocabulary& vocabulary, const Source& source,
                                             const NodeData& node, const Chooser& choose) {
    *nodes_.extend(1) = node;
    const std::shared_ptr<const NodeData> borrowed(std::shared_ptr<void>(), nodes_.data());
    const Tree tree(tree_of(vocabulary, source, borrowed, nodes_.size()));
    const std::optional<std::size_t> chosen = choose(tree.root());
    nodes_.truncate(nodes_.size() - 1);
    return chosen;
}

}  // namespace plyx::detail
