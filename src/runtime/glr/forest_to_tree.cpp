#include "runtime/glr/forest_to_tree.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// If the readings of a list have more items than this in common, `choose` is not shown those items.
constexpr std::size_t max_common_items_shown = 32;

}  // namespace

ForestToTree::ForestToTree(Driver& driver, TreeBuilder& tree, Forest& forest, StepBudget& budget)
    : driver_(driver), program_(driver.program()), tree_(tree), forest_(forest), budget_(budget) {}

// Keeps a stack of tasks instead of recursing, since a forest can be as deep as its text is long.
void ForestToTree::convert(std::span<const ForestId> symbols) {
    if (forest_.may_be_ambiguous()) {
        is_reached_.assign(forest_.id_limit(), false);
        is_shared_.assign(forest_.id_limit(), false);
    }
    for (const ForestId symbol : symbols) {
        push_node(symbol, Use::node);
        while (!tasks_.empty()) {
            const auto [kind, use, id] = tasks_.back();
            tasks_.pop_back();
            switch (kind) {
                case Task::Kind::push_node:
                    push_node(id, use);
                    break;
                case Task::Kind::reduce:
                    driver_.reduce_without_goto(forest_.rule(id));
                    break;
                case Task::Kind::take_reading:
                    take_reading(id);
                    break;
                case Task::Kind::close_node:
                    close_node(id, use);
            }
        }
    }
}

// --- Going through the forest

// Puts the node on top of the stack, or adds the tasks that will.
void ForestToTree::push_node(ForestId id, Use use) {
    // Most nodes are plain derivations, and the way down their first children needs no task.
    for (; open_nodes_.empty() && forest_.kind(id) == Forest::Kind::derivation;
         id = forest_.child(id, 0)) {
        tasks_.push_back({Task::Kind::reduce, use, id});
        const TreeRule& rule = tree_rule_of(program_.semantics.calls[forest_.rule(id)]);
        if (rule.parts.empty()) return;
        if (rule.parts.size() > 1) add_child_tasks(id, use, 1);
        use = use_of(rule.parts[0], use);
    }
    const Forest::Kind kind = forest_.kind(id);
    if (kind == Forest::Kind::token) return push(leaf_of(forest_.token(id)));

    const bool is_in_ambiguity = !open_nodes_.empty();
    if (kind == Forest::Kind::stack_symbol) {
        // Outside an ambiguity, the symbol is used where it is. Inside, each reading needs a copy.
        if (!is_in_ambiguity) return;
        const auto [known, is_new] = shared_values_.try_emplace(id.index);
        if (is_new) known->second = value_of_stack_symbol(forest_.depth(id), use);
        return push_value(known->second, use);
    }
    if (is_in_ambiguity && is_shared_[id.index]) {
        const auto known = shared_values_.find(id.index);
        return known != shared_values_.end() ? push_value(known->second, use) : open_node(id, use);
    }
    if (forest_.is_ambiguous(id)) return open_node(id, use);

    const ForestId derivation = forest_.first_derivation(id);
    tasks_.push_back({Task::Kind::reduce, use, derivation});
    add_child_tasks(derivation, use);
}

// Returns how a child is used, given its part in the rule and the `use` of its parent.
ForestToTree::Use ForestToTree::use_of(TreeRule::Part part, Use use) {
    if (part == TreeRule::Part::node) return Use::node;
    return part == TreeRule::Part::own_list && use == Use::shorter_list ? use : Use::list;
}

void ForestToTree::add_child_tasks(ForestId derivation, Use use, std::size_t first_child) {
    const TreeRule& rule = tree_rule_of(program_.semantics.calls[forest_.rule(derivation)]);
    for (std::size_t i = rule.parts.size(); i-- > first_child;)
        tasks_.push_back(
            {Task::Kind::push_node, use_of(rule.parts[i], use), forest_.child(derivation, i)});
}

void ForestToTree::open_node(ForestId id, Use use) {
    if (open_nodes_.empty()) {
        find_shared_nodes(id);
        first_replaced_ = driver_.slots().index_of(driver_.slots().top()) + 1;
    }
    const std::vector<ForestId> derivations = forest_.derivations(id);
    open_nodes_.push_back({.symbol = program_.grammar.rules[forest_.rule(derivations[0])].lhs,
                           .first_reading = readings_.size(),
                           .first_child_end = child_ends_.size(),
                           .pending_size = tree_.pending().size()});
    tasks_.push_back({Task::Kind::close_node, use, id});
    for (const ForestId derivation : derivations) {
        tasks_.push_back({Task::Kind::take_reading, use, derivation});
        add_child_tasks(derivation, Use::shorter_list);
    }
}

// A node is shared if more than one derivation under `root` has it as a child.
void ForestToTree::find_shared_nodes(ForestId root) {
    std::vector<ForestId> to_visit{root};
    const auto reach_children = [&](ForestId derivation) {
        for (std::size_t i = 0; i < forest_.child_count(derivation); ++i) {
            const ForestId child = forest_.child(derivation, i);
            if (forest_.is_leaf(child)) continue;
            if (is_reached_[child.index]) {
                is_shared_[child.index] = true;
            } else {
                is_reached_[child.index] = true;
                to_visit.push_back(child);
            }
        }
    };
    while (!to_visit.empty()) {
        const ForestId id = to_visit.back();
        to_visit.pop_back();
        for (const ForestId derivation : forest_.derivations(id)) reach_children(derivation);
    }
}

// Reduces the derivation, whose children are on top of the stack, and takes the result off.
void ForestToTree::take_reading(ForestId derivation) {
    const TreeRule& rule = tree_rule_of(program_.semantics.calls[forest_.rule(derivation)]);
    SlotStack& stack = driver_.slots();
    Reading reading{derivation, child_ends_.size(), {}};
    const std::size_t depth = stack.index_of(stack.top());
    for (std::size_t i = rule.parts.size(); i-- > 0;)
        child_ends_.push_back(stack.at(depth - i)->end);

    driver_.reduce_without_goto(forest_.rule(derivation));
    NodeData node = node_of(*stack.top(), rule.terminal_count);
    stack.pop_from(stack.top());

    OpenNode& open = open_nodes_.back();
    if (rule.extends == ListRecursion::none) {
        reading.value = {node};
    } else {
        const ValueId shorter = std::exchange(open.shorter, no_list);
        // `push_value` has put two dummy items in place of the shorter list.
        const std::uint32_t dummies = shorter == no_list ? 0 : 2;
        node.child_count -= dummies;
        reading.value =
            longer_list(shorter, node, tree_.pending().data() + node.first_child + dummies);
    }
    tree_.pending().truncate(open.pending_size);
    readings_.push_back(reading);
}

void ForestToTree::close_node(ForestId id, Use use) {
    const OpenNode open = open_nodes_.back();
    const std::span readings = std::span(readings_).subspan(open.first_reading);
    Value value = readings[0].value;
    if (readings.size() > 1) {
        sort_readings(readings);
        value = value.links == 0 ? merge_nodes(id, readings) : merge_lists(id, readings);
    }
    readings_.resize(open.first_reading);
    child_ends_.resize(open.first_child_end);
    open_nodes_.pop_back();
    if (open_nodes_.empty()) return push_outermost(value);

    const ValueId added = values_.add(value);
    if (value.node.begin == value.node.end) {
        // Where an empty node stands depends on its parent, so each parent builds its own.
        budget_.spend(1);
    } else if (is_shared_[id.index]) {
        shared_values_.emplace(id.index, added);
    }
    push_value(added, use);
}

// Puts an outermost ambiguous node on the stack, in place of the symbols that it covers.
void ForestToTree::push_outermost(const Value& value) {
    NodeData node = value.node;
    if (value.links != 0) {
        ValueId first = value.shorter;
        while (first != no_list && values_[first].shorter != no_list)
            first = values_[first].shorter;
        // A list that was on the stack grows in place, or a long one would take quadratic time.
        const bool grows_in_place = first != no_list && values_[first].is_pending;
        if (grows_in_place) {
            const NodeData& start = values_[first].node;
            tree_.pending().truncate(start.first_child + start.child_count);
        }
        append_to_pending(value, grows_in_place ? first : no_list);
        node.first_child = tree_.pending().size() - value.size;
        node.child_count = value.size;
    }
    driver_.slots().pop_from(driver_.slots().at(first_replaced_));
    push(node);

    values_.clear();
    items_.truncate(0);
    // `clear` would keep the buckets, and go through them all again after each later ambiguity.
    shared_values_ = decltype(shared_values_)();
}

// --- Making one node of several readings

// Readings come in the order of their rules, and then with the longer children first.
void ForestToTree::sort_readings(std::span<Reading> readings) const {
    const auto ends_of = [&](const Reading& reading) {
        return std::span(child_ends_)
            .subspan(reading.first_child_end, forest_.child_count(reading.derivation));
    };
    std::ranges::stable_sort(readings, [&](const Reading& one, const Reading& other) {
        const RuleId rule = forest_.rule(one.derivation);
        const RuleId other_rule = forest_.rule(other.derivation);
        if (rule != other_rule) return rule < other_rule;
        return std::ranges::lexicographical_compare(ends_of(one), ends_of(other), std::greater());
    });
}

ForestToTree::Value ForestToTree::merge_nodes(ForestId id, std::span<const Reading> readings) {
    std::vector<NodeData> nodes;
    nodes.reserve(readings.size());
    for (const Reading& reading : readings) nodes.push_back(reading.value.node);
    const NodeData ambiguity = ambiguous_node(nodes);
    return ask_user(id, readings, ambiguity).value_or(Value{ambiguity});
}

ForestToTree::Value ForestToTree::merge_lists(ForestId id, std::span<const Reading> readings) {
    NodeData list = readings[0].value.node;
    ValueId common = readings[0].value.shorter;
    for (const Reading& reading : readings) {
        common = common_beginning(common, reading.value.shorter);
        list.begin = std::min(list.begin, reading.value.node.begin);
        list.end = std::max(list.end, reading.value.node.end);
    }
    const ValueId outside = is_plain_repetition(open_nodes_.back().symbol) ? common : no_list;

    // `choose` may settle an ambiguity at every item of a list. To show it the whole list each time
    // would take quadratic time.
    const bool shortens = driver_.context().options().choose && outside != common &&
                          values_[common].size > max_common_items_shown;
    NodeData ambiguity = ambiguous_list(readings, shortens ? common : outside, shortens);
    if (const std::optional<Value> chosen = ask_user(id, readings, ambiguity)) return *chosen;
    if (shortens) ambiguity = ambiguous_list(readings, no_list, false);

    list.child_count = 1;
    return longer_list(outside, list, &ambiguity);
}

// Each reading becomes a node of its items, without those of its beginning `left_out`. With
// `marks_left_out`, a node that has no children stands in for those.
NodeData ForestToTree::ambiguous_list(std::span<const Reading> readings, ValueId left_out,
                                      bool marks_left_out) {
    NodeArray& pending = tree_.pending();
    std::vector<NodeData> nodes;
    for (const Reading& reading : readings) {
        NodeData list = reading.value.node;
        list.first_child = pending.size();
        if (marks_left_out) {
            const NodeData& beginning = values_[left_out].node;
            *pending.extend(1) = {beginning.symbol, beginning.begin, beginning.end, 0, 0};
        }
        append_to_pending(reading.value, left_out);
        list.child_count = pending.size() - list.first_child;
        budget_.spend(list.child_count);
        if (left_out != no_list && !marks_left_out) {
            const std::span items(pending.data() + list.first_child, list.child_count);
            const auto first = std::ranges::find_if(
                items, [](const NodeData& item) { return item.begin != item.end; });
            list.begin = first != items.end() ? first->begin : list.end;
        }

        push(list);
        nodes.push_back(tree_.close_list(program_.grammar, *driver_.slots().top()));
        driver_.slots().pop_from(driver_.slots().top());
        pending.truncate(list.first_child);
    }
    return ambiguous_node(nodes);
}

NodeData ForestToTree::ambiguous_node(std::span<const NodeData> readings) {
    const std::uint32_t symbol = program_.grammar.number(open_nodes_.back().symbol);
    NodeData node{symbol | NodeData::ambiguous, readings[0].begin, readings[0].end, 0, 0};
    for (const NodeData& reading : readings) {
        node.begin = std::min(node.begin, reading.begin);
        node.end = std::max(node.end, reading.end);
    }
    return tree_.make_node(node, /*collapses=*/false, readings.data(), readings.size());
}

// Returns the reading that `Options::choose` picks, if it picks one.
std::optional<ForestToTree::Value> ForestToTree::ask_user(ForestId id,
                                                          std::span<const Reading> readings,
                                                          const NodeData& ambiguity) {
    const auto& choose = driver_.context().options().choose;
    if (!choose) return std::nullopt;
    if (!source_) source_ = driver_.context().source();
    const std::optional<std::size_t> chosen =
        tree_.show(driver_.context().vocabulary(), *source_, ambiguity, choose);
    if (!chosen) return std::nullopt;
    if (*chosen >= readings.size()) {
        throw std::out_of_range(
            compose("plyx: `choose` returned {} for a node with {} alternatives", *chosen,
                    readings.size()));
    }
    forest_.keep_only(id, readings[*chosen].derivation);
    return readings[*chosen].value;
}

// True for `x+`, whose rules are `x+ : x | x+ x`. False for `x+ % ','`, of which a later stretch
// starts with the separator, and for a list that the user wrote, whose parent would hold it twice.
bool ForestToTree::is_plain_repetition(NonterminalId symbol) {
    const Grammar& grammar = program_.grammar;
    const Nonterminal& list = grammar.nonterminals[symbol];
    if (list.role != Nonterminal::Role::repetition) return false;
    const auto can_start_list = [&](std::span<const SymbolId> item) {
        return std::ranges::any_of(
            list.rules, [&](RuleId id) { return std::ranges::equal(grammar.rules[id].rhs, item); });
    };
    const auto [known, is_new] = is_plain_repetition_.try_emplace(symbol);
    if (is_new) {
        known->second = std::ranges::all_of(list.rules, [&](RuleId id) {
            const std::span<const SymbolId> rhs = grammar.rules[id].rhs;
            return rhs.empty() || rhs[0] != symbol || can_start_list(rhs.subspan(1));
        });
    }
    return known->second;
}

// --- Values

ForestToTree::ValueId ForestToTree::value_of_stack_symbol(std::size_t depth, Use use) {
    first_replaced_ = std::min(first_replaced_, depth);
    const auto terminal_count = static_cast<std::uint32_t>(program_.grammar.terminals.size());
    const NodeData node = node_of(*driver_.slots().at(depth), terminal_count);
    if (use == Use::node) return values_.add({node});
    return values_.add({.node = node, .links = 1, .size = node.child_count, .is_pending = true});
}

void ForestToTree::push_value(ValueId id, Use use) {
    Value& value = values_[id];
    if (use == Use::node) return push(value.node);

    NodeArray& pending = tree_.pending();
    NodeData list = value.node;
    list.first_child = pending.size();
    // A rule that makes a list longer looks at the older items only if there is just one, to give
    // it a label. Otherwise two dummies can stand in for them, and nothing needs to be copied.
    if (use == Use::shorter_list &&
        (value.size >= 2 || is_plain_repetition(open_nodes_.back().symbol))) {
        open_nodes_.back().shorter = id;
        std::fill_n(pending.extend(2), 2, NodeData{});
    } else {
        append_to_pending(value, no_list);
        if (std::exchange(value.was_copied, true)) budget_.spend(value.size);
    }
    list.child_count = pending.size() - list.first_child;
    push(list);
}

void ForestToTree::push(const NodeData& node) {
    set_slot(driver_.push({0, node.symbol, node.begin, node.end}), node.symbol,
             {node.first_child, node.child_count});
}

// Gives the tree builder a copy of the list's items, without those of its beginning `left_out`.
void ForestToTree::append_to_pending(const Value& list, ValueId left_out) {
    NodeArray& pending = tree_.pending();
    const std::uint32_t count = list.size - (left_out == no_list ? 0 : values_[left_out].size);
    NodeData* end = pending.extend(count) + count;
    for (const Value* link = &list;; link = &values_[link->shorter]) {
        NodeArray& from = link->is_pending ? pending : items_;
        end -= link->node.child_count;
        std::copy_n(from.data() + link->node.first_child, link->node.child_count, end);
        if (link->shorter == left_out) return;
    }
}

// The list that has `node.child_count` more items than `shorter`.
ForestToTree::Value ForestToTree::longer_list(ValueId shorter, NodeData node,
                                              const NodeData* items) {
    node.first_child = items_.size();
    items_.append(items, node.child_count);
    const Value before = shorter == no_list ? Value() : values_[shorter];
    return {node, shorter, before.links + 1, before.size + node.child_count};
}

// The longest list with which both begin.
ForestToTree::ValueId ForestToTree::common_beginning(ValueId one, ValueId other) const {
    while (one != other) {
        if (one == no_list || other == no_list) return no_list;
        ValueId& longer = values_[one].links >= values_[other].links ? one : other;
        longer = values_[longer].shorter;
    }
    return one;
}

}  // namespace plyx::detail
