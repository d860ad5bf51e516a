#include "compiler/codegen/tree_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "plyx/detail/generated_tree.hpp"
#include "runtime/tree/tree_rule.hpp"

namespace plyx::detail {
namespace {

std::string relabel_source(Relabel relabel) {
    return relabel == Relabel() ? "{}" : fmt::format("{{{:#x}, {:#x}}}", relabel.keep, relabel.add);
}

class TreeActionSource {
public:
    TreeActionSource(const Grammar& grammar, const Call& call)
        : grammar_(grammar), rule_(*call.rule), plan_(tree_rule_of(call)), symbol_(call.symbol) {}

    // Returns the statements, or nothing if the library's action must serve the rule.
    std::optional<std::string> body() const {
        if (!is_served()) return std::nullopt;
        std::string code;
        std::string count = "0";
        std::string additions;
        // The items of the rule's lists lie in order, so the first list's are the lowest.
        std::optional<std::size_t> lowest;
        for (std::size_t i = 0; i < plan_.parts.size(); ++i) {
            const Part part = plan_.parts[i];
            if (part != Part::node) {
                code +=
                    fmt::format("[[maybe_unused]] const NodeRange items_{0} = t.items({0}); ", i);
                if (!lowest) lowest = i;
            }
            if (part == Part::list)
                code += fmt::format("const NodeData list_{0} = t.list({0}, {1}); ", i,
                                    !list_at(i).kept);
            if (part == Part::own_list) continue;
            count += part == Part::spliced ? fmt::format(" + items_{}.count", i) : " + 1";
            additions +=
                part == Part::spliced ? add_items(i) : fmt::format("t.add({}); ", child(i));
        }
        const std::string drop =
            lowest ? fmt::format("t.drop_items_from(items_{}.first); ", *lowest) : "";
        const bool collapses = plan_.collapses && !plan_.node;

        if (has(Part::own_list)) {
            if (plan_.labels_own_list)
                code +=
                    fmt::format("t.relabel_only_item(items_0, {}); ", relabel_source(relabel(0)));
            return fmt::format(
                "{}t.drop_items_from(items_0.first + items_0.count); t.start_items({}); "
                "{}t.end_items({}, items_0.count);",
                code, count, additions, symbol_);
        }
        if (makes_items()) {
            return fmt::format("{}{}t.start_items({}); {}t.end_items({});", code, drop, count,
                               additions, symbol_);
        }
        if (collapses && plan_.parts.size() == 1 && !has(Part::spliced))
            return fmt::format("{}{}t.pass_on({});", code, drop, child(0));

        code += fmt::format("t.start_node({}); {}{}", count, additions, drop);
        if (plan_.extends == ListRecursion::none)
            return code +
                   fmt::format("t.end_node({}, {});", plan_.node.value_or(symbol_), collapses);
        const std::size_t last = std::max<std::size_t>(plan_.parts.size(), 1) - 1;
        return code + fmt::format("t.end_node_as_item({}, {}, {});", *plan_.node, last, symbol_);
    }

private:
    using Part = TreeRule::Part;

    bool has(Part part) const { return std::ranges::count(plan_.parts, part) != 0; }
    bool makes_items() const { return plan_.extends != ListRecursion::none && !plan_.node; }
    const Nonterminal& list_at(std::size_t index) const {
        return grammar_.nonterminals[rule_.rhs[index].nonterminal()];
    }

    // Right-recursive lists wait in reverse order, and items that move within the pending array may
    // overlap their new place. Both are rare enough to leave to the library.
    bool is_served() const {
        const auto is_reversed = [&](std::uint32_t index) {
            return list_at(index).list == ListRecursion::right;
        };
        if (plan_.extends == ListRecursion::right || std::ranges::any_of(plan_.lists, is_reversed))
            return false;
        const bool numbers_leaves = !rule_.leaves.empty() && rule_.labels.empty();
        return !has(Part::spliced) || (!makes_items() && !numbers_leaves);
    }

    Relabel relabel(std::size_t index, std::uint32_t own_leaf = 0) const {
        return plan_.relabel(rule_, index, own_leaf);
    }

    // The arguments that stand for a part which is one child.
    std::string child(std::size_t index) const {
        const std::string node = plan_.parts[index] == Part::list ? fmt::format("list_{}", index)
                                 : rule_.rhs[index].is_terminal()
                                     ? fmt::format("t.token({})", index)
                                     : fmt::format("t.node({}, {})", index, plan_.terminal_count);
        return fmt::format("{}, {}", node, relabel_source(relabel(index)));
    }

    std::string add_items(std::size_t index) const {
        std::vector<std::string> by_leaf;
        for (std::uint32_t leaf = 0;
             !rule_.leaves.empty() && rule_.leaves[index] + leaf < rule_.labels.size(); ++leaf)
            by_leaf.push_back(relabel_source(relabel(index, leaf)));
        while (!by_leaf.empty() && by_leaf.back() == relabel_source({})) by_leaf.pop_back();
        if (by_leaf.empty()) return fmt::format("t.add_all(items_{}); ", index);
        return fmt::format(
            "static constexpr Relabel labels_{0}[] = {{{1}}}; t.add_all(items_{0}, labels_{0}, "
            "{2}); ",
            index, fmt::join(by_leaf, ", "), plan_.bits.leaf_shift());
    }

    const Grammar& grammar_;
    const Rule& rule_;
    const TreeRule& plan_;
    const std::uint32_t symbol_;
};

}  // namespace

std::string tree_source(const Grammar& grammar, const RuleSemantics& tree) {
    std::string functions;
    std::vector<std::string> names;
    // Rules that differ only in their terminals, as binary operators do, share a function.
    std::map<std::string, std::size_t> numbers;
    for (const Call& call : tree.calls) {
        const auto body =
            call.invoke != nullptr ? TreeActionSource(grammar, call).body() : std::nullopt;
        if (!body) {
            names.emplace_back("nullptr");
            continue;
        }
        const auto [entry, is_new] = numbers.try_emplace(*body, numbers.size());
        names.push_back(fmt::format("tree_action_{}", entry->second));
        if (!is_new) continue;
        functions += fmt::format(
            "PLYX_GENERATED_FUNCTION void {}(const Call&, Slot* first, const char*, Frame& frame) "
            "{{\n"
            "TreeMoves t(frame, first); {}\n}}\n",
            names.back(), *body);
    }
    return fmt::format("{}constexpr Call::Invoke tree_actions[] = {{{}}};\n", functions,
                       fmt::join(names, ", "));
}

}  // namespace plyx::detail
