// Finishes a typed tree, whose nodes the tree builder has made according to an AstSchema.
#pragma once

#include <string>
#include <vector>

#include "plyx/result.hpp"
#include "runtime/tree/ast_schema.hpp"
#include "runtime/tree/tree_builder.hpp"

namespace plyx::detail {

// What a parser of typed trees keeps between parses. The vocabulary must own it.
class AstMaker {
public:
    // A function that stores the tree in the result, wrapped in the generated class `Ast`. If it is
    // null, the result gets the plain Tree.
    using Deliver = void (*)(ResultBase& result, Tree tree);

    AstMaker(const Vocabulary& vocabulary, Deliver deliver);

    const AstSchema& schema() const { return schema_; }
    // Ends a parse whose start symbol is in `root`. The result has its diagnostics already.
    void finish(TreeBuilder& builder, ParseContext& context, Slot& root, ResultBase& result) const;

private:
    AstSchema schema_;
    std::vector<const std::string*> node_names_;
    Deliver deliver_;
};

}  // namespace plyx::detail
