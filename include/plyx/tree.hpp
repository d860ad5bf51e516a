// The tree that a parser builds with no actions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "plyx/detail/access.hpp"
#include "plyx/detail/tree_data.hpp"
#include "plyx/source.hpp"
#include "plyx/span.hpp"

namespace plyx {

template <class T>
class Range;

// Immutable and cheap to copy. It owns its text, so it outlives its input and its parser.
class Tree {
public:
    class Node;
    class Children;

    // A small handle, valid for as long as any copy of its tree is. A node that was taken from a
    // temporary tree keeps that tree alive, and so do all the nodes that are reached from it.
    class Node {
    public:
        Node() = default;

        const std::string& symbol() const { return *(*tree_->names)[number()]; }
        // The symbol's number, as from `Parser::id`: quicker to compare than its name.
        std::size_t id() const { return tree_->ids[number()]; }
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

        Children children() const;
        std::size_t size() const { return data_->child_count; }
        // Counts from 0. Throws std::out_of_range.
        Node operator[](std::size_t index) const;

        // The root is its own parent. A node that several readings share has the parent that it
        // has in one of them.
        Node parent() const;

        // Its name among its parent's children, from `X@label`; empty if it has none.
        std::string_view label() const;
        // The label's number, as from `Parser::label_id`; 0 if it has none.
        std::size_t label_id() const { return tree_->label_of(*data_); }
        // The first child with this label, and all of them. Both throw GrammarError for a label
        // that the grammar does not have.
        std::optional<Node> field(std::string_view label) const;
        Range<Node> fields(std::string_view label) const;
        // The same, without the search for the label's name.
        std::optional<Node> field(std::size_t label_id) const;
        Range<Node> fields(std::size_t label_id) const;

        // Calls `enter(node)` before a node's children and `leave(node)` after them, from this
        // node down. If `enter` returns false, the children are skipped.
        template <class Enter, class Leave>
        void walk(Enter&& enter, Leave&& leave) const;
        template <class Enter>
        void walk(Enter&& enter) const {
            walk(enter, [](const Node&) {});
        }

        friend bool operator==(const Node& a, const Node& b) { return a.data_ == b.data_; }

    private:
        friend class Tree;
        friend struct detail::NodeAccess;
        Node(std::shared_ptr<const detail::TreeData> tree, const detail::NodeData* data)
            : tree_(std::move(tree)), data_(data) {}

        std::size_t number() const { return data_->symbol & tree_->name_mask; }
        Node child(std::size_t index) const { return {tree_, &tree_->children_of(*data_)[index]}; }

        // Unless the tree was a temporary, this owns nothing, and copying it counts nothing.
        std::shared_ptr<const detail::TreeData> tree_;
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
            explicit Iterator(Node node) : node_(std::move(node)) {}

            Node node_;
        };

        Iterator begin() const { return Iterator({parent_.tree_, first()}); }
        Iterator end() const { return Iterator({parent_.tree_, first() + size()}); }
        std::size_t size() const { return parent_.size(); }
        bool empty() const { return size() == 0; }
        Node operator[](std::size_t index) const { return parent_[index]; }

    private:
        friend class Node;
        explicit Children(Node parent) : parent_(std::move(parent)) {}

        const detail::NodeData* first() const {
            return parent_.tree_->children_of(*parent_.data_).data();
        }

        Node parent_;
    };

    enum class Format { text, json, dot };

    Node root() const& { return {{std::shared_ptr<void>(), data_.get()}, &data_->root()}; }
    Node root() const&& { return {data_, &data_->root()}; }
    const Source& source() const& { return data_->source; }
    Source source() const&& { return data_->source; }
    // The innermost node that holds the byte at `offset`, in the first reading; else the root.
    Node at(std::size_t offset) const& { return descend(root(), offset); }
    Node at(std::size_t offset) const&& { return descend({data_, &data_->root()}, offset); }
    // How many plain trees it stands for: 1 unless a node is ambiguous.
    double readings() const;

    // As `root().walk(...)`.
    template <class... Visitor>
    void walk(Visitor&&... visitors) const& {
        root().walk(visitors...);
    }
    template <class... Visitor>
    void walk(Visitor&&... visitors) const&& {
        Node(data_, &data_->root()).walk(visitors...);
    }

    // Ends with a line break; JSON has no other. Alternatives share nodes, and each use is printed:
    // if that adds more than `max_repeats` nodes, this prints nothing and throws ParseError.
    void print(std::ostream& out, Format format = Format::text,
               std::size_t max_repeats = 1'000'000) const;

private:
    friend struct detail::Access;
    explicit Tree(std::shared_ptr<const detail::TreeData> data) : data_(std::move(data)) {}

    static Node descend(Node node, std::size_t offset);

    std::shared_ptr<const detail::TreeData> data_;
};

// Prints the text form.
std::ostream& operator<<(std::ostream& out, const Tree& tree);

namespace detail {

// The way from a node to its data and back, for the ranges and for the typed tree.
struct NodeAccess {
    static const NodeData& data(const Tree::Node& node) { return *node.data_; }
    static const std::shared_ptr<const TreeData>& tree(const Tree::Node& node) {
        return node.tree_;
    }
    // `data` as a node of the same tree as `other`.
    static Tree::Node beside(const Tree::Node& other, const NodeData& data) {
        return {other.tree_, &data};
    }
    // `T` is a Tree::Node, or the class of a typed tree that `node` is known to have.
    template <class T>
    static T view(Tree::Node node) {
        if constexpr (std::is_same_v<T, Tree::Node>) {
            return node;
        } else {
            return T(KnownNode<Tree::Node>{std::move(node)});
        }
    }
};

// Labels go by their numbers here, which count from 1.
std::optional<Tree::Node> first_labelled(const Tree::Node& parent, std::uint32_t label);

// The children of a node that have one label.
class LabelledChildren {
public:
    LabelledChildren() = default;
    LabelledChildren(const Tree::Node& parent, std::uint32_t label);

    std::size_t size() const { return size_; }
    // The one at `index`. Throws std::out_of_range.
    Tree::Node at(std::size_t index) const;
    // The one after `node`, or an empty handle after the last. `node` is one of them.
    Tree::Node after(const Tree::Node& node) const;

private:
    Tree::Node first_;
    const NodeData* last_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t stride_ = 0;  // from each to the next, or 0 if they are not evenly spaced
};

}  // namespace detail

// The children of a node that have one label, as Tree::Nodes or as a class of a typed tree. Making
// the range looks at each child of the node, and so may an index, so iterate over a long one.
template <class T>
class Range {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        // What `->` needs, since an element is made when it is asked for.
        struct Arrow {
            T element;
            const T* operator->() const { return &element; }
        };

        Iterator() = default;

        T operator*() const { return detail::NodeAccess::view<T>(node_); }
        Arrow operator->() const { return {**this}; }
        Iterator& operator++() {
            node_ = children_.after(node_);
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        bool operator==(const Iterator& other) const { return node_ == other.node_; }

    private:
        friend class Range;
        explicit Iterator(const detail::LabelledChildren& children)
            : children_(children), node_(children.at(0)) {}

        detail::LabelledChildren children_;
        Tree::Node node_;
    };

    Range() = default;

    Iterator begin() const { return empty() ? end() : Iterator(children_); }
    Iterator end() const { return {}; }
    std::size_t size() const { return children_.size(); }
    bool empty() const { return size() == 0; }
    // These three throw std::out_of_range where there is no such child. Indexes count from 0.
    T operator[](std::size_t index) const {
        return detail::NodeAccess::view<T>(children_.at(index));
    }
    T front() const { return (*this)[0]; }
    T back() const { return (*this)[size() - 1]; }

private:
    friend struct detail::Access;
    explicit Range(detail::LabelledChildren children) : children_(std::move(children)) {}

    detail::LabelledChildren children_;
};

inline Tree::Children Tree::Node::children() const {
    return Children(*this);
}

template <class Enter, class Leave>
void Tree::Node::walk(Enter&& enter, Leave&& leave) const {
    struct Visit {
        const detail::NodeData* node;
        std::size_t next_child;
    };
    std::vector<Visit> path;
    const auto visit = [&](const detail::NodeData& data) {
        Node node(tree_, &data);
        bool descends = true;
        if constexpr (std::is_void_v<decltype(enter(node))>) {
            enter(node);
        } else {
            descends = enter(node);
        }
        if (descends && data.child_count != 0) {
            path.push_back({&data, 0});
        } else {
            leave(node);
        }
    };
    visit(*data_);
    while (!path.empty()) {
        Visit& current = path.back();
        if (current.next_child < current.node->child_count) {
            visit(tree_->children_of(*current.node)[current.next_child++]);
        } else {
            Node node(tree_, current.node);
            leave(node);
            path.pop_back();
        }
    }
}

}  // namespace plyx
