// Derivations, drawn for a terminal.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/counterexamples/explanations.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail {
namespace {

struct TreeLine {
    std::size_t depth;
    std::string text;
    std::string place;
    bool is_last = false;  // among its parent's children
};

// Leaves that are neighbours share a line, and a rule with only leaves is one line.
std::vector<TreeLine> tree_lines(const Grammar& grammar, const Derivation& derivation) {
    const auto& nodes = derivation.nodes;
    std::vector<TreeLine> lines;
    for (std::size_t i = 0; i < nodes.size();) {
        const Derivation::Node& node = nodes[i++];
        TreeLine line{node.depth, node.symbol, ""};
        const std::size_t depth = node.depth + (node.is_leaf() ? 0 : 1);
        std::string leaves;
        std::size_t end = i;
        for (; end < nodes.size() && nodes[end].depth == depth && nodes[end].is_leaf(); ++end)
            leaves += ' ' + nodes[end].symbol;
        if (node.is_leaf()) {
            line.text += leaves;
            i = end;
        } else if (end == nodes.size() || nodes[end].depth < depth) {
            const bool is_empty = leaves.empty() || leaves == " •";
            line.text += (is_empty ? " : %empty" : " :") + leaves;
            i = end;
        }
        if (node.rule && *node.rule >= grammar.starts.size())
            line.place = grammar.rules[RuleId(*node.rule)].place.file_and_line();
        lines.push_back(std::move(line));
    }
    std::vector<bool> has_later;  // by depth
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        has_later.resize(line->depth + 1);
        line->is_last = !has_later.back();
        has_later.back() = true;
    }
    return lines;
}

std::string tree_text(const Grammar& grammar, const Derivation& derivation, bool with_places) {
    constexpr std::size_t deepest = 100;
    std::vector<bool> is_open;  // by depth: more children come
    std::string text;
    for (const TreeLine& line : tree_lines(grammar, derivation)) {
        is_open.resize(line.depth + 1);
        is_open.back() = !line.is_last;
        std::string drawn;
        for (std::size_t depth = 1; depth < std::min(line.depth, deepest); ++depth)
            drawn += is_open[depth] ? "│  " : "   ";
        if (line.depth > deepest) drawn += fmt::format("[{}] ", line.depth);
        if (line.depth > 0) drawn += line.is_last ? "└─ " : "├─ ";
        drawn += printable(line.text);
        text += with_places && !line.place.empty()
                    ? fmt::format("    {:<44}  {}\n", drawn, printable(line.place))
                    : fmt::format("    {}\n", drawn);
    }
    return text;
}

}  // namespace

std::string example_text(const Grammar& grammar, const ExplainedGroup& group, bool with_places) {
    const auto sentence = [&](std::size_t side) {
        return printable(fmt::to_string(fmt::join(group.example.derivations[side].leaves(), " ")));
    };
    const bool is_one = group.example.ambiguous;
    std::string text =
        is_one ? fmt::format("  example with two derivations: {}\n", sentence(0)) : "";
    for (std::size_t side = 0; side < 2; ++side) {
        const std::string caption = printable(group.captions[side]);
        text += is_one ? fmt::format("  by {}:\n", caption)
                       : fmt::format("  example of {}: {}\n", caption, sentence(side));
        text += tree_text(grammar, group.example.derivations[side], with_places);
    }
    return text;
}

}  // namespace plyx::detail
