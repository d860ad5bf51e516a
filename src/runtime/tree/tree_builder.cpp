#include "runtime/tree/tree_builder.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <span>
#include <stdexcept>

#include "runtime/tree/ast_schema.hpp"
#include "runtime/tree/tree_rule.hpp"
#include "runtime/tree/trivia.hpp"
#include "support/platform/large_pages.hpp"

namespace plyx::detail {
namespace {

TreeRule::Part part_for(const Nonterminal& symbol, bool raw) {
    if (symbol.role != Nonterminal::Role::written) return TreeRule::Part::spliced;
    return !raw && symbol.list != ListRecursion::none ? TreeRule::Part::list : TreeRule::Part::node;
}

TreeRule plan_tree_rule(const Grammar& grammar, const Rule& rule, bool raw, NodeBits bits) {
    const Nonterminal& lhs = grammar.nonterminals[rule.lhs];
    TreeRule plan{.bits = bits,
                  .terminal_count = static_cast<std::uint32_t>(grammar.terminals.size()),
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
    if (rule.node) plan.node = static_cast<std::uint32_t>(grammar.symbol_count() + *rule.node);
    return plan;
}

void check_room_for_labels(const Rule& rule, const TreeRule& plan) {
    const bool splices = std::ranges::count(plan.parts, TreeRule::Part::spliced) != 0;
    std::size_t labelled_end = splices ? rule.labels.size() : 0;
    while (labelled_end > 0 && rule.labels[labelled_end - 1] == 0) --labelled_end;
    if (plan.bits.has_room_for(labelled_end)) return;
    throw_grammar_error(rule.place, "limit",
                        "a node cannot tell so many symbols and labels apart: use fewer labels, "
                        "or give this rule's repetitions rules of their own");
}

std::shared_ptr<TreeData> tree_of(const Vocabulary& vocabulary, Source source,
                                  std::shared_ptr<const NodeData> nodes, std::size_t count,
                                  NodeBits bits) {
    auto tree = std::make_shared<TreeData>(std::move(source));
    tree->names = {vocabulary.shared_from_this(), &vocabulary.names.of_nodes()};
    tree->ids = vocabulary.names.node_ids().data();
    tree->labels = &vocabulary.grammar().labels;
    tree->name_mask = bits.name_mask();
    tree->label_mask = bits.label_mask();
    tree->terminal_count = vocabulary.grammar().terminals.size();
    tree->nodes = std::move(nodes);
    tree->node_count = count;
    return tree;
}

// Makes a child of each of the rule's parts from `part` on.
template <bool Labels>
[[gnu::always_inline]] inline void copy_slots(const TreeRule& rule, Slot* first, std::size_t part,
                                              NodeData* to) {
    const std::size_t count = rule.parts.size();
    const std::uint32_t terminal_count = rule.terminal_count;
    const Relabel* const relabels = rule.relabels.data();
    for (; part != count; ++part) {
        const NodeData child = node_of(
            *first->plus_bytes(static_cast<std::ptrdiff_t>(part) * slot_stride), terminal_count);
        *to++ = Labels ? relabels[part](child) : child;
    }
}

}  // namespace

void NodeArray::grow(std::size_t needed) {
    constexpr std::size_t most = std::numeric_limits<std::uint32_t>::max();
    if (needed > most) throw std::length_error("plyx: a tree has at most 2^32 - 1 nodes");
    // Once a tree has `promising` nodes, reserve all the room that is expected, up to a bound.
    constexpr std::size_t promising = 2'048;
    constexpr std::size_t largest_guess = std::size_t{1} << 23;
    const std::size_t guess = needed < promising ? 64 : std::min(expected_, largest_guess);
    const std::size_t capacity = std::min(std::max(2 * needed, guess), most);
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
    const NodeBits bits(grammar, grammar.labels.size());
    std::vector<TreeRule> plans;
    for (const Rule& rule : grammar.rules)
        plans.push_back(plan_tree_rule(grammar, rule, kind == TreeKind::raw, bits));
    return bind(grammar, std::move(plans));
}

// A typed tree is a raw one, except that the schema names the nodes, every unquoted child has a
// label, and a union passes the node of its member on.
RuleSemantics TreeBuilder::bind(const Grammar& grammar, const AstSchema& schema) {
    const NodeBits bits(grammar, schema.labels.size());
    std::vector<TreeRule> plans;
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        TreeRule& plan = plans.emplace_back(plan_tree_rule(grammar, rule, /*raw=*/true, bits));
        plan.node = schema.node_of_rule[id];
        plan.collapses = !plan.node && grammar.nonterminals[rule.lhs].is_written();
        if (plan.collapses) continue;
        for (const SymbolId symbol : rule.rhs)
            plan.default_labels.push_back(schema.default_labels[grammar.number(symbol)]);
    }
    return bind(grammar, std::move(plans));
}

RuleSemantics TreeBuilder::bind(const Grammar& grammar, std::vector<TreeRule> tree_rules) {
    const auto plans = std::make_shared<std::vector<TreeRule>>(std::move(tree_rules));
    RuleSemantics semantics{
        .layout =
            SlotLayout(std::vector<const ValueType*>(grammar.symbol_count()), sizeof(NodeRange)),
        .owned = {plans}};
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        TreeRule& plan = (*plans)[id.index];
        for (std::size_t part = 0; part < plan.parts.size(); ++part)
            plan.relabels.push_back(plan.relabel(rule, part));
        check_room_for_labels(rule, plan);
        semantics.calls.add({.invoke = choose_reduction(grammar, rule, plan),
                             .action = &plan,
                             .rule = &rule,
                             .symbol = grammar.number(rule.lhs)});
    }
    return semantics;
}

// `reduce_any` can serve every rule. Most rules splice nothing, and `reduce_simply` copies
// their children straight to where they belong.
Call::Invoke TreeBuilder::choose_reduction(const Grammar& grammar, const Rule& rule,
                                           const TreeRule& plan) {
    const auto is_plain_list = [&](std::uint32_t index) {
        const Nonterminal& list = grammar.nonterminals[rule.rhs[index].nonterminal()];
        return list.list == ListRecursion::left && !list.kept;
    };
    const bool makes_named_item = plan.node && plan.extends != ListRecursion::none;
    if (makes_named_item || plan.labels_own_list || plan.extends == ListRecursion::right ||
        !std::ranges::all_of(plan.lists, is_plain_list) ||
        std::ranges::count(plan.parts, TreeRule::Part::spliced) != 0) {
        return reduce_any;
    }
    const bool labels = std::ranges::count(plan.relabels, Relabel()) != std::ssize(plan.relabels);
    const auto making = [&]<Made made>() -> Call::Invoke {
        if (!plan.lists.empty())
            return labels ? reduce_simply<made, true, true> : reduce_simply<made, true, false>;
        if (labels) return reduce_simply<made, false, true>;
        return made == Made::same_node ? nullptr : reduce_simply<made, false, false>;
    };
    if (plan.extends == ListRecursion::none) {
        return plan.collapses && !plan.node && plan.parts.size() == 1
                   ? making.operator()<Made::same_node>()
                   : making.operator()<Made::node>();
    }
    const bool goes_on = !plan.parts.empty() && plan.parts[0] == TreeRule::Part::own_list;
    return goes_on ? making.operator()<Made::longer_list>() : making.operator()<Made::list>();
}

void TreeBuilder::reduce_any(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    TreeBuilder& tree = builder_of(frame);
    const TreeRule& plan = tree_rule_of(call);
    const std::uint32_t list_start = tree.gather(call, first, Driver::of(frame).program().grammar);
    NodeData* const children = tree.gathered_.data();
    const std::uint32_t count = tree.gathered_.size();
    tree.move_empty_nodes_on(children, count, first->begin);

    if (plan.extends == ListRecursion::none) {
        const NodeData node = tree.make_node({plan.node.value_or(call.symbol)},
                                             plan.collapses && !plan.node, children, count);
        return set_slot(*first, node.symbol, {node.first_child, node.child_count});
    }
    if (plan.node) {
        // A named alternative of a list is one item, which other rules may add more items to.
        const NodeData node = leaf_of({*plan.node, first->begin, frame.stack.top->end});
        *tree.pending_.extend(1) = tree.make_node(node, /*collapses=*/false, children, count);
    } else {
        // A right-recursive list is reduced from its end, so its items wait in reverse order.
        if (plan.extends == ListRecursion::right) std::reverse(children, children + count);
        tree.pending_.append(children, count);
    }
    set_slot(*first, call.symbol, {list_start, tree.pending_.size() - list_start});
}

// Puts the rule's new children in `gathered_` with their labels, and gives up their room in
// `pending_`. Returns where in `pending_` the list of the left-hand side starts.
inline std::uint32_t TreeBuilder::gather(const Call& call, Slot* first, const Grammar& grammar) {
    const TreeRule& plan = tree_rule_of(call);
    gathered_.truncate(0);
    NodeRange own{pending_.size(), 0};
    bool has_own = false;
    for (std::size_t i = 0; i < plan.parts.size(); ++i, first = first->plus_bytes(slot_stride)) {
        const TreeRule::Part part = plan.parts[i];
        const Relabel relabel = plan.relabels[i];
        if (part == TreeRule::Part::node) {
            *gathered_.extend(1) = relabel(node_of(*first, plan.terminal_count));
            continue;
        }
        const NodeRange items = first->value<NodeRange>();
        const std::span<NodeData> pending(pending_.data() + items.first, items.count);
        if (part == TreeRule::Part::own_list) {
            // A list of one item would be replaced by that item, so the item gets the list's label.
            if (plan.labels_own_list && items.count == 1) pending[0] = relabel(pending[0]);
            own = items;
            has_own = true;
            continue;
        }
        if (!has_own) own.first = std::min(own.first, items.first);
        if (part == TreeRule::Part::list) {
            *gathered_.extend(1) = relabel(close_list(grammar, *first));
            continue;
        }
        const Rule& rule = *call.rule;
        NodeData* child = gathered_.extend(items.count);
        for (NodeData item : pending) {
            if (!rule.leaves.empty())
                plan.bits.mark(item, rule, rule.leaves[i] + plan.bits.leaf_of(item));
            *child++ = item;
        }
    }
    pending_.truncate(own.first + own.count);
    return own.first;
}

// Makes a node of each list among the rule's symbols, in the list's own slot.
inline void TreeBuilder::close_lists(const TreeRule& rule, Slot* first, Frame& frame) {
    std::uint32_t lowest = pending_.size();
    for (const std::uint32_t index : rule.lists) {
        Slot& slot = *first->plus_bytes(index * slot_stride);
        const NodeRange items = slot.value<NodeRange>();
        lowest = std::min(lowest, items.first);
        if (items.count == 1 && slot.begin != slot.end) {
            const NodeData& item = pending_.data()[items.first];
            set_slot(slot, item.symbol, {item.first_child, item.child_count});
            continue;
        }
        const NodeData node = close_list(Driver::of(frame).program().grammar, slot);
        set_slot(slot, node.symbol, {node.first_child, node.child_count});
    }
    pending_.truncate(lowest);
}

template <TreeBuilder::Made made, bool TakesLists, bool Labels>
void TreeBuilder::reduce_simply(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    const TreeRule& rule = tree_rule_of(call);
    TreeBuilder& tree = builder_of(frame);
    if constexpr (TakesLists) tree.close_lists(rule, first, frame);
    const auto count = static_cast<std::uint32_t>(rule.parts.size());
    if constexpr (made == Made::longer_list) {
        auto& items = first->value<NodeRange>();
        tree.pending_.truncate(items.first + items.count);
        NodeData* const added = tree.pending_.extend(count - 1);
        copy_slots<Labels>(rule, first, 1, added);
        tree.move_empty_nodes_on(added, count - 1, first->begin);
        items.count += count - 1;
    } else if constexpr (made != Made::same_node) {
        NodeArray& array = made == Made::node ? tree.nodes_ : tree.pending_;
        const NodeRange children{array.size(), count};
        NodeData* const added = array.extend(count);
        copy_slots<Labels>(rule, first, 0, added);
        tree.move_empty_nodes_on(added, count, first->begin);
        set_slot(*first, rule.node.value_or(call.symbol), children);
    } else if constexpr (Labels) {
        const NodeData only = rule.relabels[0](node_of(*first, rule.terminal_count));
        set_slot(*first, only.symbol, {only.first_child, only.child_count});
    }
}

NodeData TreeBuilder::close_list(const Grammar& grammar, Slot& slot) {
    const Nonterminal& list =
        grammar.nonterminals[NonterminalId(slot.symbol - grammar.terminals.size())];
    const NodeRange items = slot.value<NodeRange>();
    NodeData* children = pending_.data() + items.first;
    if (list.list == ListRecursion::right) std::reverse(children, children + items.count);
    move_empty_nodes_on(children, items.count, slot.begin);
    // Under GLR, an ambiguous list is one item: a node of the list's own name, with the readings.
    const bool is_ambiguous = items.count == 1 && (children->symbol & NodeData::ambiguous) != 0 &&
                              (children->symbol & NodeBits(grammar, 0).name_mask()) == slot.symbol;
    return make_node(leaf_of({slot.symbol, slot.begin, slot.end}), !list.kept || is_ambiguous,
                     children, items.count);
}

void TreeArrays::move_empty_nodes(NodeData* children, std::size_t count, std::size_t offset) {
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

Tree TreeBuilder::finish(ParseContext& context, TreeKind kind, NonterminalId start, Slot& slot) {
    const Grammar& grammar = context.grammar();
    const auto terminal_count = static_cast<std::uint32_t>(grammar.terminals.size());
    const bool is_list =
        part_for(grammar.nonterminals[start], kind == TreeKind::raw) == TreeRule::Part::list;
    const NodeData root = is_list ? close_list(grammar, slot) : node_of(slot, terminal_count);
    const auto tree = take_tree(context, root, grammar.labels.size());
    return Access::make<Tree>(context.vocabulary().keeps_trivia ? with_trivia(*tree, context, start)
                                                                : tree);
}

std::shared_ptr<TreeData> TreeBuilder::take_tree(ParseContext& context, NodeData root,
                                                 std::size_t label_count) {
    const NodeBits bits(context.grammar(), label_count);
    bits.set_label(root, 0);
    *nodes_.extend(1) = root;
    const std::size_t count = nodes_.size();
    return tree_of(context.vocabulary(), context.source(), nodes_.release(), count, bits);
}

std::optional<std::size_t> TreeBuilder::show(const Vocabulary& vocabulary, const Source& source,
                                             const NodeData& node, const Chooser& choose) {
    *nodes_.extend(1) = node;
    const std::shared_ptr<const NodeData> borrowed(std::shared_ptr<void>(), nodes_.data());
    const NodeBits bits(vocabulary.grammar(), vocabulary.grammar().labels.size());
    const Tree tree =
        Access::make<Tree>(tree_of(vocabulary, source, borrowed, nodes_.size(), bits));
    const std::optional<std::size_t> chosen = choose(tree.root());
    nodes_.truncate(nodes_.size() - 1);
    return chosen;
}

}  // namespace plyx::detail
