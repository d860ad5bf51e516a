// A parser's tables and callbacks, with other actions than its own. It is all that
// plyx::lsp needs of the engine.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx::detail {

struct Language;

class Twin : public ParserBase {
public:
    struct Outcome {
        std::vector<Diagnostic> diagnostics;
        std::optional<Tree> tree;
    };

    // `built` makes a tree, or no value at all.
    explicit Twin(std::shared_ptr<const Built> built) : ParserBase(std::move(built)) {}
    // The cheapest that finds all errors of syntax.
    static Twin recognizer_of(const ParserBase& parser);
    // Its tree has trivia, and every node that `%outline` names.
    static Twin for_editor(const ParserBase& parser);

    const Language& language() const;
    Outcome parse(const Source& source, const Options& options) const;
};

}  // namespace plyx::detail
