#include "runtime/tree/ast_maker.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "runtime/tree/comments.hpp"
#include "runtime/tree/tree_rule.hpp"
#include "runtime/tree/trivia.hpp"

namespace plyx::detail {
namespace {

// The places where the parser's input differs from the text, in order and not overlapping. The
// diagnostics alone would miss what was deleted after the limit `max_errors`.
std::vector<Span> changed_spans(const ParseContext& context,
                                const std::vector<Diagnostic>& diagnostics) {
    std::vector<Span> changes;
    for (const Diagnostic& diagnostic : diagnostics) {
        for (const Edit& edit : diagnostic.edits) changes.push_back(edit.span);
    }
    for (const ParseContext::Trivia& piece : context.trivia) {
        // `%indent` drops line breaks from a correct input too.
        if (!piece.rule &&
            !is_blank_text(context.text().substr(piece.span.begin, piece.span.size())))
            changes.push_back(piece.span);
    }
    std::ranges::sort(changes, {}, &Span::begin);
    std::vector<Span> merged;
    for (const Span change : changes) {
        if (merged.empty() || merged.back().end < change.begin) merged.push_back(change);
        merged.back().end = std::max(merged.back().end, change.end);
    }
    return merged;
}

// An insertion at the border of two nodes belongs to the one that has the invented token.
std::vector<bool> find_repaired_nodes(const TreeData& tree, const std::vector<Span>& changes) {
    std::vector<bool> repaired;
    for (const NodeData& node : std::span(tree.nodes.get(), tree.node_count)) {
        const auto change = std::ranges::partition_point(
            changes, [&](Span earlier) { return earlier.end <= node.begin; });
        bool is_repaired = (change != changes.end() && change->begin < node.end) ||
                           (node.symbol & NodeData::invented) != 0 ||
                           (node.symbol & tree.name_mask) == error_terminal.index;
        for (std::size_t i = 0; i < node.child_count && !is_repaired; ++i)
            is_repaired = repaired[node.first_child + i];
        repaired.push_back(is_repaired);
    }
    // Text that was deleted before the first token or after the last lies in no other node.
    if (!changes.empty()) repaired.back() = true;
    return repaired;
}

}  // namespace

AstMaker::AstMaker(const Vocabulary& vocabulary, Deliver deliver)
    : schema_(vocabulary.grammar()), node_names_(vocabulary.names.of_nodes()), deliver_(deliver) {
    node_names_.push_back(node_names_[error_terminal.index]);
}

void AstMaker::finish(TreeBuilder& builder, ParseContext& context, Slot& root,
                      ResultBase& result) const {
    const auto terminal_count = static_cast<std::uint32_t>(context.grammar().terminals.size());
    const std::shared_ptr<TreeData> data =
        builder.take_tree(context, node_of(root, terminal_count), schema_.labels.size());
    data->names = {data->names, &node_names_};
    data->labels = &schema_.labels;
    data->classes = schema_.class_of_node.data();
    data->fingerprint = schema_.fingerprint;
    sort_trivia(context);
    data->comments = find_comments(data->source.text(), context.trivia);
    if (!result.diagnostics.empty())
        data->repaired = find_repaired_nodes(*data, changed_spans(context, result.diagnostics));

    Tree tree = Access::make<Tree>(data);
    if (deliver_ == nullptr) return result.receive(result, &tree);
    // A typed walk climbs by the parents, so that it needs no stack. This call finds them all.
    tree.root().parent();
    deliver_(result, std::move(tree));
}

}  // namespace plyx::detail
