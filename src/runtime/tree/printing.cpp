// The printed forms of a tree: text, JSON and DOT.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <ostream>
#include <span>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "plyx/diagnostic.hpp"
#include "plyx/tree.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/excerpt.hpp"

namespace plyx {
namespace {

using detail::Filling;
using Node = Tree::Node;

// Buffers the output, since a std::ostream is slow to take many small pieces.
class TreeWriter {
public:
    explicit TreeWriter(std::ostream& out) : out_(out) {}

    template <class... Piece>
    void write(const Piece&... pieces) {
        (Filling(pieces).append_to(buffer_), ...);
        if (buffer_.size() > 1 << 14) flush();
    }

    void flush() {
        out_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
        buffer_.clear();
    }

private:
    std::ostream& out_;
    std::string buffer_;
};

std::string caption_of(const Node& node) {
    std::string caption = node.label().empty() ? "" : std::string(node.label()) + ": ";
    caption += detail::printable(node.symbol());
    if (node.is_trivia()) return caption + ' ' + detail::python_repr(node.text()) + " (trivia)";
    if (node.is_invented()) return caption + " (invented)";
    if (node.is_ambiguous()) return caption + " (ambiguous)";
    // A quoted terminal's name is its text.
    if (node.is_token() && !node.symbol().starts_with('\''))
        caption += ' ' + detail::python_repr(node.text());
    return caption;
}

void print_text(const Node& root, TreeWriter& out) {
    // Indenting without end would make a deep tree's text quadratic.
    constexpr std::size_t deepest_indent = 100;
    std::size_t depth = 0;
    root.walk(
        [&](const Node& node) {
            out.write(std::string(2 * std::min(depth, deepest_indent), ' '));
            if (depth > deepest_indent) out.write("[", depth, "] ");
            out.write(caption_of(node), "\n");
            ++depth;
        },
        [&](const Node&) { --depth; });
}

void print_json(const Node& root, TreeWriter& out) {
    const auto is_leaf = [](const Node& node) {
        return node.is_token() || (node.is_error() && node.size() == 0);
    };
    bool follows_sibling = false;
    std::unordered_map<std::string_view, std::string> quoted_symbols;
    root.walk(
        [&](const Node& node) {
            std::string& symbol = quoted_symbols[node.symbol()];
            if (symbol.empty()) symbol = detail::json_string(node.symbol());
            out.write(follows_sibling ? "," : "", R"({"symbol":)", symbol);
            if (!node.label().empty()) out.write(R"(,"field":)", detail::json_string(node.label()));
            if (node.is_token()) {
                out.write(",", detail::json_token_fields(node.text(), node.span().begin,
                                                         node.position()));
            }
            if (node.is_invented()) out.write(R"(,"invented":true)");
            if (node.is_trivia()) out.write(R"(,"trivia":true)");
            if (!is_leaf(node)) {
                out.write(node.is_ambiguous() ? R"(,"alternatives":[)" : R"(,"children":[)");
            }
            follows_sibling = false;
        },
        [&](const Node& node) {
            out.write(is_leaf(node) ? "}" : "]}");
            follows_sibling = true;
        });
    out.write("\n");
}

void print_dot(const Node& root, TreeWriter& out) {
    out.write("digraph tree {\n  ordering=out;\n");
    std::vector<std::size_t> path;
    std::size_t count = 0;
    root.walk(
        [&](const Node& node) {
            out.write("  n", count, " [label=", detail::dot_string(caption_of(node)),
                      node.is_token() ? ", shape=box" : "", "];\n");
            if (!path.empty()) out.write("  n", path.back(), " -> n", count, ";\n");
            path.push_back(count++);
        },
        [&](const Node&) { path.pop_back(); });
    out.write("}\n");
}

bool is_ambiguous(const detail::NodeData& node) {
    return (node.symbol & detail::NodeData::ambiguous) != 0;
}

// Computes a value for each node from those of its children, and returns the root's. One pass over
// the array is enough, since children stand before their parent. A shared node is computed once.
template <class Combine>
double fold(const detail::TreeData& tree, Combine combine) {
    std::vector<double> values;
    values.reserve(tree.node_count);
    for (const detail::NodeData& node : std::span(tree.nodes.get(), tree.node_count)) {
        values.push_back(combine(is_ambiguous(node),
                                 std::span(values).subspan(node.first_child, node.child_count)));
    }
    return values.back();
}

// Readings share nodes, so a small tree can print as an exponentially long text.
void check_printable(const Tree& tree, const detail::TreeData& data, std::size_t max_repeats) {
    if (std::none_of(data.nodes.get(), data.nodes.get() + data.node_count, is_ambiguous)) return;
    const double printed = fold(data, [](bool, std::span<const double> children) {
        return std::reduce(children.begin(), children.end(), 1.0);
    });
    if (printed <= static_cast<double>(data.node_count) + static_cast<double>(max_repeats)) return;
    std::optional<Node> first;
    tree.walk([&](const Node& node) {
        if (!first && node.is_ambiguous()) first = node;
        return !first;
    });
    const Node place = first.value_or(tree.root());
    Diagnostic error = detail::pointing_at(tree.source().name(), tree.source().text(), place.span(),
                                           place.position());
    std::ostringstream readings;
    readings << tree.readings();
    error.code = "limit";
    error.message = detail::compose(
        "too ambiguous to print: its {} readings would repeat more than {} shared nodes (the "
        "limit `max_repeats`)",
        readings.str(), max_repeats);
    error.notes.emplace_back("choose among them with a precedence or `%priority`");
    throw ParseError({std::move(error)});
}

}  // namespace

double Tree::readings() const {
    return fold(*data_, [](bool is_ambiguous, std::span<const double> children) {
        return is_ambiguous ? std::reduce(children.begin(), children.end())
                            : std::reduce(children.begin(), children.end(), 1.0, std::multiplies());
    });
}

void Tree::print(std::ostream& out, Format format, std::size_t max_repeats) const {
    check_printable(*this, *data_, max_repeats);
    TreeWriter writer(out);
    if (format == Format::text) print_text(root(), writer);
    if (format == Format::json) print_json(root(), writer);
    if (format == Format::dot) print_dot(root(), writer);
    writer.flush();
}

std::ostream& operator<<(std::ostream& out, const Tree& tree) {
    tree.print(out);
    return out;
}

}  // namespace plyx
