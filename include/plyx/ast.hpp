// What the classes of a typed tree are made of. `plyx generate --ast` writes the classes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "plyx/comments.hpp"
#include "plyx/parser.hpp"
#include "plyx/spec.hpp"
#include "plyx/tree.hpp"

namespace plyx {

// What every class and every union has. It is a view of one node, valid as long as its Ast is.
class AstView {
public:
    explicit AstView(detail::KnownNode<Tree::Node> known) : node_(std::move(known.node)) {}

    Tree::Node node() const { return node_; }
    Span span() const { return node_.span(); }
    std::string_view text() const { return node_.text(); }

    // The comments on the lines just before it, back to a blank line or to a line with a token.
    Comments comments() const;
    // The comment that ends its last line, with at most a comma or a semicolon between the two.
    std::optional<Comment> trailing_comment() const;
    // Whether a repair has changed the input inside it, or a recovery has left an `error` there.
    bool is_repaired() const;

    friend bool operator==(const AstView&, const AstView&) = default;

private:
    Tree::Node node_;
};

// The base of class number `Number` of the typed tree `Ast`.
template <class Ast, std::uint32_t Number>
class AstClass : public AstView {
public:
    using AstView::AstView;
};

template <class... Member>
class AstUnion;

namespace detail {

// The class of a token, and of the `error` that a recovery leaves. Generated classes count from 1.
constexpr std::uint32_t token_class = 0;

inline std::uint32_t class_number(const Tree::Node& node) {
    const TreeData& tree = *NodeAccess::tree(node);
    return tree.classes[NodeAccess::data(node).symbol & tree.name_mask];
}

// The functions without a body in this file are only for `decltype`.
template <class Ast, std::uint32_t Number>
std::integral_constant<std::uint32_t, Number> number_of_class(const AstClass<Ast, Number>*);
std::integral_constant<std::uint32_t, token_class> number_of_class(const Tree::Node*);

// The Ast of the first of some classes. A token can be in any tree, so tokens alone give void.
template <class... Class>
struct AstOf : std::type_identity<void> {};
template <class... Rest>
struct AstOf<Tree::Node, Rest...> : AstOf<Rest...> {};
template <class First, class... Rest>
struct AstOf<First, Rest...> {
    template <class Ast, std::uint32_t Number>
    static Ast* ast_of(const AstClass<Ast, Number>*);
    using type = std::remove_pointer_t<decltype(ast_of(std::declval<First*>()))>;
};

// The classes that a view can have.
template <class... Class>
struct ClassList {
    using Ast = typename AstOf<Class...>::type;
    template <class Other>
    static constexpr bool belongs_to = std::is_void_v<Ast> || std::is_same_v<Ast, Other>;
    template <class T>
    static constexpr bool contains = (std::is_same_v<T, Class> || ...);
    template <class List>
    static constexpr bool is_within = (List::template contains<Class> && ...);
    template <class List>
    static constexpr bool meets = (List::template contains<Class> || ...);

    // Where the class with this number is in the list, or the list's size if it is not there.
    static std::size_t find(std::uint32_t number) {
        static constexpr std::uint32_t numbers[] = {
            decltype(number_of_class(std::declval<Class*>()))::value...};
        std::size_t index = 0;
        while (index < sizeof...(Class) && numbers[index] != number) ++index;
        return index;
    }
    static bool has(std::uint32_t number) { return find(number) < sizeof...(Class); }
};

// A class is a list of itself, and a union joins the lists of its members.
template <class... List>
struct Joined;
template <class List>
struct Joined<List> : std::type_identity<List> {};
template <class... Some, class... Other, class... Rest>
struct Joined<ClassList<Some...>, ClassList<Other...>, Rest...>
    : Joined<ClassList<Some..., Other...>, Rest...> {};

template <class T>
struct Flattened {
    static ClassList<T>* of(const void*);
    template <class... Member>
    static typename Joined<typename Flattened<Member>::type...>::type* of(
        const AstUnion<Member...>*);
    using type = std::remove_pointer_t<decltype(of(std::declval<T*>()))>;
};
template <class T>
using ClassesOf = typename Flattened<T>::type;

template <class T>
std::optional<T> view_if_same_class(Tree::Node node) {
    if (!ClassesOf<T>::has(class_number(node))) return std::nullopt;
    return NodeAccess::view<T>(std::move(node));
}

template <class... Case>
struct Cases : Case... {
    using Case::operator()...;
};

// It is never defined, so that the compiler's error names the member.
template <class Member>
struct VisitHasNoCaseFor;

// Stands for the result of a `visit` that does not compile, so that no second error follows.
struct AnyResult {
    template <class T>
    operator T() const;
};

template <class Visitor, class Member>
constexpr bool require_case() {
    if constexpr (std::is_invocable_v<Visitor&, Member>) {
        return true;
    } else {
        return sizeof(VisitHasNoCaseFor<Member>) == 0;
    }
}

// The cases' own result if they agree, so that a reference stays one, and else the common type.
template <class First, class... Rest>
struct VisitResult
    : std::conditional_t<(std::is_same_v<First, Rest> && ...), std::type_identity<First>,
                         std::common_type<First, Rest...>> {};

template <class Value, class Member, class Visitor>
Value call_case(Visitor& visitor, Tree::Node node) {
    return visitor(NodeAccess::view<Member>(std::move(node)));
}

template <class Visitor, class... Class>
decltype(auto) dispatch(Visitor& visitor, Tree::Node node, ClassList<Class...> classes) {
    if constexpr ((std::is_invocable_v<Visitor&, Class> && ...)) {
        using Value = typename VisitResult<std::invoke_result_t<Visitor&, Class>...>::type;
        static constexpr Value (*calls[])(Visitor&,
                                          Tree::Node) = {call_case<Value, Class, Visitor>...};
        const std::size_t index = classes.find(class_number(node));
        return calls[index](visitor, std::move(node));
    } else {
        (require_case<Visitor, Class>(), ...);
        return AnyResult{};
    }
}

// The type of the one parameter of a function or of a lambda.
template <class Value, class T>
T parameter_of(Value (*)(T));
template <class Value, class Lambda, class T>
T parameter_of(Value (Lambda::*)(T));
template <class Value, class Lambda, class T>
T parameter_of(Value (Lambda::*)(T) const);
template <class Lambda>
auto parameter_of(const Lambda&) -> decltype(parameter_of(&Lambda::operator()));

template <class Visitor>
using ParameterOf = std::remove_cvref_t<decltype(parameter_of(std::declval<Visitor&>()))>;
template <class Visitor>
concept TakesView = std::is_base_of_v<AstView, ParameterOf<Visitor>> ||
                    std::is_same_v<ParameterOf<Visitor>, Tree::Node>;

// Calls `visitor` if it takes the class of `node`. False if it asks to skip the node's children.
template <class Ast, class Visitor>
bool offer_node(const Tree::Node& node, std::uint32_t number, Visitor& visitor) {
    static_assert(TakesView<Visitor>,
                  "plyx: each visitor of `walk` takes one class, one union or a plyx::Tree::Node, "
                  "not `auto`");
    using View = ParameterOf<Visitor>;
    static_assert(ClassesOf<View>::template belongs_to<Ast>,
                  "plyx: this visitor takes a class of another typed tree");
    if (!ClassesOf<View>::has(number)) return true;
    View view = NodeAccess::view<View>(node);
    if constexpr (std::is_same_v<decltype(visitor(view)), bool>) {
        return visitor(view);
    } else {
        visitor(view);
        return true;
    }
}

// Moves `node` on to the next one under `top`, in the order of the input. False after the last.
bool step_in_order(Tree::Node& node, const Tree::Node& top, bool enters_children);

template <class Ast, class... Visitor>
void walk_typed(const Tree::Node& top, Visitor&... visitors) {
    Tree::Node node = top;
    bool enters = true;
    do {
        const std::uint32_t number = class_number(node);
        enters = true;
        ((enters = offer_node<Ast>(node, number, visitors) && enters), ...);
    } while (step_in_order(node, top, enters));
}

// The bodies of the generated accessors.
template <class T>
T required_child(const AstView& parent, std::uint32_t label) {
    return NodeAccess::view<T>(first_labelled(parent.node(), label).value());
}

template <class T>
std::optional<T> optional_child(const AstView& parent, std::uint32_t label) {
    std::optional<Tree::Node> child = first_labelled(parent.node(), label);
    if (!child) return std::nullopt;
    return NodeAccess::view<T>(std::move(*child));
}

template <class T>
Range<T> child_range(const AstView& parent, std::uint32_t label) {
    return Access::make<Range<T>>(LabelledChildren(parent.node(), label));
}

// What the library knows of a generated Ast.
struct GeneratedAst {
    std::uint64_t fingerprint;
    void (*deliver)(ResultBase& result, Tree tree);
};

std::shared_ptr<const CompiledGrammar> build_ast_parser(const Spec& spec, BuildOptions options,
                                                        const Tables& tables,
                                                        const GeneratedAst& ast);

struct AstAccess {
    // The body of the generated `build`.
    template <class Ast>
    static Parser<Ast> build(const Spec& spec, const BuildOptions& options, const Tables& tables) {
        const auto deliver = [](ResultBase& result, Tree tree) {
            Ast ast(KnownNode<Tree>{std::move(tree)});
            result.receive(result, &ast);
        };
        return Parser<Ast>(build_ast_parser(spec, options, tables, {Ast::fingerprint, deliver}));
    }
};

Comments all_comments(const Tree::Node& root);

}  // namespace detail

// A node that has one of several classes. It is the base of each generated union, and the type of
// an accessor whose children have different types. A member is a class, another union, or
// Tree::Node for a token.
template <class... Member>
class AstUnion : public AstView {
public:
    explicit AstUnion(detail::KnownNode<Tree::Node> known) : AstView(std::move(known)) {}

    // A member converts to its unions, and so does a union that has no other members.
    template <class T>
        requires std::is_base_of_v<AstView, T> && detail::ClassesOf<T>::template
    is_within<detail::ClassesOf<AstUnion>> AstUnion(const T& narrower) : AstView(narrower) {}

    // The node as `T`, if it is one. `T` is a member, or a union that shares members with this one.
    template <class T>
    std::optional<T> as() const {
        static_assert(detail::ClassesOf<T>::template meets<detail::ClassesOf<AstUnion>>,
                      "plyx: `as` asks for a class that this union can never be");
        return detail::view_if_same_class<T>(node());
    }

    // Calls the lambda that fits the node's class best, as overloading chooses. A lambda may take
    // a member, a union or `auto`. Each member needs a lambda, or this does not compile.
    template <class... Case>
    decltype(auto) visit(Case... cases) const {
        detail::Cases<Case...> visitor{std::move(cases)...};
        return detail::dispatch(visitor, node(), detail::ClassesOf<AstUnion>());
    }
};

// The base of the generated `Ast`. It owns the tree and its text, and is cheap to copy. What is
// taken from a temporary Ast keeps the tree alive.
template <class Ast, class Root>
class AstTree {
public:
    explicit AstTree(detail::KnownNode<Tree> known) : tree_(std::move(known.node)) {}

    Root root() const& { return detail::NodeAccess::view<Root>(tree_.root()); }
    Root root() const&& { return detail::NodeAccess::view<Root>(Tree(tree_).root()); }
    const Source& source() const& { return tree_.source(); }
    Source source() const&& { return tree_.source(); }
    // The same nodes without their types. The name of a child's accessor is its label.
    const Tree& tree() const& { return tree_; }
    Tree tree() const&& { return tree_; }
    // All the comments of the input.
    Comments comments() const { return detail::all_comments(Tree(tree_).root()); }

    // Calls each visitor with every node of the class or the union that it takes, in the order of
    // the input, and a parent before its children. A visitor that takes a Tree::Node gets the
    // tokens. If a visitor returns false, the node's children are skipped.
    template <class... Visitor>
    void walk(Visitor&&... visitors) const& {
        detail::walk_typed<Ast>(tree_.root(), visitors...);
    }
    template <class... Visitor>
    void walk(Visitor&&... visitors) const&& {
        detail::walk_typed<Ast>(Tree(tree_).root(), visitors...);
    }

private:
    Tree tree_;
};

// As `Ast::walk`, over `top` and the nodes below it. The constraint keeps it from taking the calls
// of a user's own function named `walk`.
template <class View, class... Visitor>
    requires(std::is_base_of_v<AstView, View> && sizeof...(Visitor) > 0 &&
             (detail::TakesView<Visitor> && ...))
void walk(const View& top, Visitor&&... visitors) {
    detail::walk_typed<typename detail::ClassesOf<View>::Ast>(top.node(), visitors...);
}

// `node` as the class or the union `T`, if it is one. It leads back from `node()`, `parent()` and
// `Tree::at` to the types.
template <class T>
    requires std::is_base_of_v<AstView, T>
std::optional<T> as(const Tree::Node& node) {
    if (detail::NodeAccess::tree(node)->fingerprint != detail::ClassesOf<T>::Ast::fingerprint)
        return std::nullopt;
    return detail::view_if_same_class<T>(node);
}

}  // namespace plyx
