// A parser that has the tables and the token callbacks of another, but not its actions. The
// language server uses one to get a tree from a parser that computes something else.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx::detail {

struct Language;

class DerivedParser : public ParserBase {
public:
    struct Outcome {
        std::vector<Diagnostic> diagnostics;
        std::optional<Tree> tree;
    };

    // `compiled` makes a tree, or no value at all.
    explicit DerivedParser(std::shared_ptr<const CompiledGrammar> compiled)
        : ParserBase(std::move(compiled)) {}
    // Makes the cheapest parser that finds all errors of syntax.
    static DerivedParser recognizer_of(const ParserBase& parser);
    // Makes a parser whose tree has trivia, and every node that `%outline` names.
    static DerivedParser for_editor(const ParserBase& parser);

    const Language& language() const;
    Outcome parse(const Input& input, const Options& options) const;
};

}  // namespace plyx::detail
