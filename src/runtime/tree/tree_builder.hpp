// Builds a tree from the parser's reductions. It is a set of actions like a user's, and the same
// parser runs it.
//
// The tree is one array in which siblings stand side by side. But a node is made before its later
// siblings are parsed, so it waits on the parser's stack, and goes into the array when its parent
// is reduced. With `sum : NUMBER '+' term` and `term : '(' NUMBER ')'`, the input `1 + (2)` gives
//
//     index   0    1       2    3       4    5          6
//     node    '('  NUMBER  ')'  NUMBER  '+'  term(0-2)  sum(3-5)
//
// A list or a repetition has any number of items, which do not fit on the stack. They wait in a
// second array, `pending_`, until a rule other than the list's own takes the list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "model/language/grammar.hpp"
#include "plyx/detail/token_match.hpp"
#include "plyx/detail/tree_arrays.hpp"
#include "plyx/options.hpp"
#include "plyx/tree.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

struct AstSchema;

// A compact tree replaces a node that has one child with that child, and makes one node of a
// recursive list. A raw tree does neither.
enum class TreeKind { compact, raw };

inline NodeData leaf_of(const TokenMatch& token) {
    static_assert(TokenMatch::invented == NodeData::invented);
    return {token.outcome, static_cast<std::uint32_t>(token.begin),
            static_cast<std::uint32_t>(token.end), 0, 0};
}

struct TreeRule;

class TreeBuilder : public TreeArrays {
public:
    // The actions that build a tree.
    static RuleSemantics bind(const Grammar& grammar, TreeKind kind);
    // The actions that build a typed tree, in which each node has a class of `schema`.
    static RuleSemantics bind(const Grammar& grammar, const AstSchema& schema);

    // Prepares for the tree of a text of this size.
    void expect_text(std::size_t size) { nodes_.expect(size / bytes_for_a_node); }

    // Makes the tree, once the input is accepted. `slot` holds the symbol `start`.
    Tree finish(ParseContext& context, TreeKind kind, NonterminalId start, Slot& slot);
    // Hands over all the nodes, with `root` as the last. A tree has `label_count` labels.
    std::shared_ptr<TreeData> take_tree(ParseContext& context, NodeData root,
                                        std::size_t label_count);

    // The GLR parser builds some nodes itself, with the next four functions.
    NodeArray& pending() { return pending_; }
    NodeData make_node(NodeData parent, bool collapses, const NodeData* children,
                       std::size_t count);
    // Makes one node of the pending items of the list in `slot`.
    NodeData close_list(const Grammar& grammar, Slot& slot);
    using Chooser = decltype(Options::choose);
    // Calls `choose` with a node of the unfinished tree, and returns its answer.
    std::optional<std::size_t> show(const Vocabulary& vocabulary, const Source& source,
                                    const NodeData& node, const Chooser& choose);

private:
    // Few texts have more than one node for this many bytes. Reserving too much is cheap, since
    // unused pages are never touched.
    static constexpr std::size_t bytes_for_a_node = 4;

    enum class Made { node, same_node, list, longer_list };

    static RuleSemantics bind(const Grammar& grammar, std::vector<TreeRule> tree_rules);
    static Call::Invoke choose_reduction(const Grammar& grammar, const Rule& rule,
                                         const TreeRule& plan);
    static TreeBuilder& builder_of(Frame& frame) {
        return static_cast<TreeBuilder&>(Driver::of(frame).output());
    }
    static void reduce_any(const Call& call, Slot* first, const char* text, Frame& frame);
    template <Made made, bool TakesLists, bool Labels>
    static void reduce_simply(const Call& call, Slot* first, const char* text, Frame& frame);

    [[gnu::always_inline]] inline std::uint32_t gather(const Call& call, Slot* first,
                                                       const Grammar& grammar);
    [[gnu::always_inline]] inline void close_lists(const TreeRule& rule, Slot* first, Frame& frame);

    NodeArray gathered_;  // the children of the rule that is being reduced
};

}  // namespace plyx::detail
