// What a parser knows of its language's documents.
#pragma once

#include <optional>
#include <utility>

#include "lsp/service.hpp"
#include "lsp/tree_views.hpp"
#include "plyx/detail/twin.hpp"
#include "plyx/lsp.hpp"

namespace plyx::detail::lsp {

class ParserService : public Service {
public:
    explicit ParserService(Options options, Diagnose diagnose = {})
        : options_(std::move(options)), diagnose_(std::move(diagnose)) {}

    // Until it has a parser, all its answers are empty.
    void use(const ParserBase& parser);

    std::vector<Diagnostic> diagnose(const Query& query) override;
    Proposals complete(const Query& query, std::size_t offset) override;
    std::vector<Colour> colours(const Query& query) override;
    std::vector<Fold> folds(const Query& query) override;
    std::vector<Heading> outline(const Query& query) override;
    std::vector<Span> enclosing(const Query& query, std::size_t offset) override;

private:
    struct Parsers {
        Twin recognizer, for_trees;
        Styles styles;
    };

    Options options_for(const Query& query, bool repairs) const;
    const std::optional<Tree>& tree_of(const Query& query);

    Options options_;
    Diagnose diagnose_;
    std::optional<Parsers> parsers_;
    // An editor asks several questions about each version.
    SharedText parsed_;
    std::optional<Tree> tree_;
};

}  // namespace plyx::detail::lsp
