// The tree that a parser builds with no actions.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "plyx/detail/tree_data.hpp"
#include "plyx/source.hpp"
#include "plyx/span.hpp"

namespace plyx {

// Immutable and cheap to copy. It owns its text, so it outlives its input and its parser.
class Tree {
public:
    class Children;
    class Fields;

    // A small handle, valid for as long as any copy of its tree is.
    class Node {
    public:
        Node() = default;

        const std::string& symbol() const { return *(*tree_->names)[number()]; }
        // False for the `error` that a recovery leaves.
        bool is_token() const { return number() < tree_->terminal_count && !is_error(); }
        bool is_error() const { return number() == 1; }
        // A token that the input lacks, and that repair assumed. Its text is empty.
        bool is_invented() const { return (data_->symbol & detail::NodeData::invented) != 0; }
        // With `BuildOptions::trivia`: a token that the parser did not get.
        bool is_trivia() const { return number() >= tree_->first_trivia && is_token(); }
        // Under GLR: the children are alternatives, each a whole reading of the span.
        bool is_ambiguous() const { return (data_->symbol & detail::NodeData::ambiguous) != 0; }

        Span span() const { return {data_->begin, data_->end}; }
        std::string_view text() const { return tree_->source.text(span()); }
        Position position() const { return tree_->source.position(data_->begin); }

        Children children() const& { return {*this, nullptr}; }
        // Those of a temporary keep the tree alive, as in `for (... :
        // parse(text).root().children())`.
        Children children() const&& { return {*this, tree_->shared_from_this()}; }
        std::size_t size() const { return data_->child_count; }
        // Counts from 0. Throws std::out_of_range.
        Node operator[](std::size_t index) const;

        // The root is its own. A node that several readings share has it in one of them.
        Node parent() const;

        // Its name among its parent's children, from `X@label`; empty if it has none.
        std::string_view label() const;
        // The first child with this label, and all of them.
        std::optional<Node> field(std::string_view label) const;
        Fields fields(std::string_view label) const;

        // Calls `enter(node)` before a node's children and `leave(node)` after them, from this
        // node down. If `enter` returns false, the children are skipped.
        template <class Enter, class Leave>
        void walk(Enter&& enter, Leave&& leave) const;
        template <class Enter>
        void walk(Enter&& enter) const {
            walk(enter, [](Node) {});
        }

        friend bool operator==(const Node&, const Node&) = default;

    private:
        friend class Tree;
        Node(const detail::TreeData* tree, const detail::NodeData* data)
            : tree_(tree), data_(data) {}

        std::size_t number() const { return data_->symbol & tree_->name_mask; }
        Node child(std::size_t index) const {
            return {tree_, tree_->nodes.get() + data_->first_child + index};
        }

        const detail::TreeData* tree_ = nullptr;
        const detail::NodeData* data_ = nullptr;
    };

    // The children of a node, as a range.
    class Children {
    public:
        class Iterator {
        public:
            using iterator_category = std::input_iterator_tag;
            using iterator_concept = std::forward_iterator_tag;
            using value_type = Node;
            using difference_type = std::ptrdiff_t;
            using pointer = void;
            using reference = Node;

            Iterator() = default;

            Node operator*() const { return node_; }
            Iterator& operator++() {
                ++node_.data_;
                return *this;
            }
            Iterator operator++(int) { return Iterator({node_.tree_, node_.data_++}); }
            friend bool operator==(const Iterator&, const Iterator&) = default;

        private:
            friend class Children;
            explicit Iterator(Node node) : node_(node) {}

            Node node_;
        };

        Iterator begin() const { return Iterator(parent_.child(0)); }
        Iterator end() const { return Iterator(parent_.child(size())); }
        std::size_t size() const { return parent_.size(); }
        bool empty() const { return size() == 0; }
        Node operator[](std::size_t index) const { return parent_[index]; }

    private:
        friend class Node;
        Children(Node parent, std::shared_ptr<const detail::TreeData> tree)
            : parent_(parent), tree_(std::move(tree)) {}

        Node parent_;
        std::shared_ptr<const detail::TreeData> tree_;
    };

    // The children of a node that have one label, as a range.
    class Fields {
    public:
        auto begin() const { return nodes_.begin(); }
        auto end() const { return nodes_.end(); }
        std::size_t size() const { return nodes_.size(); }
        bool empty() const { return nodes_.empty(); }
        // Counts from 0. Throws std::out_of_range.
        Node operator[](std::size_t index) const { return nodes_.at(index); }

    private:
        friend class Node;

        std::vector<Node> nodes_;
        std::shared_ptr<const detail::TreeData> tree_;
    };

    enum class Format { text, json, dot };

    explicit Tree(std::shared_ptr<const detail::TreeData> data) : data_(std::move(data)) {}

    Node root() const { return {data_.get(), data_->nodes.get() + data_->node_count - 1}; }
    const Source& source() const { return data_->source; }
    // The innermost node that holds the byte at `offset`, in the first reading; else the root.
    Node at(std::size_t offset) const;
    // How many plain trees it stands for: 1 unless a node is ambiguous.
    double readings() const;

    // As `root().walk(...)`.
    template <class... Visitor>
    void walk(Visitor&&... visitors) const {
        root().walk(visitors...);
    }

    // Ends with a line break; JSON has no other. Alternatives share nodes, and each use is printed:
    // if that adds more than `max_repeats` nodes, this prints nothing and throws ParseError.
    void print(std::ostream& out, Format format = Format::text,
               std::size_t max_repeats = 1'000'000) const;

private:
    std::shared_ptr<const detail::TreeData> data_;
};

// Prints the text form.
std::ostream& operator<<(std::ostream& out, const Tree& tree);

template <class Enter, class Leave>
void Tree::Node::walk(Enter&& enter, Leave&& leave) const {
    struct Visit {
        Node node;
        std::size_t next_child;
    };
    std::vector<Visit> path;
    const auto visit = [&](Node node) {
        bool descends = true;
        if constexpr (std::is_void_v<decltype(enter(node))>) {
            enter(node);
        } else {
            descends = enter(node);
        }
        if (descends && node.size() != 0) {
            path.push_back({node, 0});
        } else {
            leave(node);
        }
    };
    visit(*this);
    while (!path.empty()) {
        Visit& current = path.back();
        if (current.next_child < current.node.size()) {
            visit(current.node.child(current.next_child++));
        } else {
            leave(current.node);
            path.pop_back();
        }
    }
}

}  // namespace plyx
