// The Service for any language that has a parser. A program can add to it with its hooks.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "plyx/detail/derived_parser.hpp"
#include "plyx/lsp.hpp"
#include "tools/lsp/document_names.hpp"
#include "tools/lsp/service.hpp"
#include "tools/lsp/tree_views.hpp"
#include "tools/lsp/user_hooks.hpp"

namespace plyx::detail::lsp {

class ParserService : public Service {
public:
    explicit ParserService(const Options& options, Hooks hooks = {})
        : options_(options), hooks_(std::move(hooks), options) {}

    // Sets or replaces the parser. Until the service has one, all its answers are empty.
    void use(const ParserBase& parser);

    std::optional<DiskChange> poll_disk() override;
    bool depends_on(const Text& document, const Text& edited) const override {
        return hooks_.has_read(document, edited);
    }
    bool offers(Feature feature) const override;
    std::string trigger_characters() const override;
    std::vector<Diagnostic> diagnose(const Query& query) override;
    std::vector<CompletionItem> complete(const Query& query, std::size_t offset) override;
    std::vector<SemanticToken> semantic_tokens(const Query& query) override;
    std::vector<Fold> folds(const Query& query) override;
    std::vector<DocumentSymbol> outline(const Query& query) override;
    std::vector<Span> enclosing(const Query& query, std::size_t offset) override;

    std::vector<Location> definitions(const Query& query, std::size_t offset) override;
    std::vector<Location> references(const Query& query, std::size_t offset,
                                     bool with_definitions) override;
    std::optional<Span> renamable(const Query& query, std::size_t offset) override;
    std::vector<Location> rename(const Query& query, std::size_t offset,
                                 const std::string& name) override;
    std::string hover(const Query& query, std::size_t offset) override;
    std::string format(const Query& query) override { return hooks_.format(query); }

private:
    struct Parsers {
        DerivedParser recognizer, for_trees;
        Styles styles;
        std::map<std::string, std::set<std::string>> keywords = {};  // the texts of each terminal
    };

    std::vector<Diagnostic> parse_and_check(const Query& query);
    std::vector<Diagnostic> syntax_errors(const Query& query);
    const std::optional<Tree>& tree_of(const Query& query);

    Options options_;
    UserHooks hooks_;
    std::optional<Parsers> parsers_;
    std::optional<DocumentNames> names_;  // if the grammar says what its names are
    // The last tree is kept, because an editor asks several questions about each version.
    SharedText parsed_;
    std::optional<Tree> tree_;
};

}  // namespace plyx::detail::lsp
