// The Service for `.plyx` files themselves.
#pragma once

#include "tools/authoring/grammar_files.hpp"
#include "tools/authoring/grammar_names.hpp"
#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

class NotationService final : public Service {
public:
    explicit NotationService(const BuildLimits& limits) : limits_(limits) {}

    std::optional<DiskChange> poll_disk() override;
    // An edit can make any file an includer of any other, so each depends on all.
    bool depends_on(const Text& /*document*/, const Text& /*edited*/) const override {
        return true;
    }
    bool offers(Feature feature) const override {
        return feature != Feature::hover && feature != Feature::format;
    }
    std::string trigger_characters() const override { return "%"; }

    std::vector<Diagnostic> diagnose(const Query& query) override;
    std::vector<CompletionItem> complete(const Query& query, std::size_t offset) override;
    std::vector<SemanticToken> semantic_tokens(const Query& query) override;
    std::vector<Fold> folds(const Query& query) override;
    std::vector<DocumentSymbol> outline(const Query& query) override;
    std::vector<Span> enclosing(const Query& query, std::size_t offset) override;

    std::vector<Location> definitions(const Query& query, std::size_t offset) override {
        return definitions_in_grammars(query, offset);
    }
    std::vector<Location> references(const Query& query, std::size_t offset,
                                     bool with_definitions) override {
        return references_in_grammars(query, offset, with_definitions);
    }
    std::optional<Span> renamable(const Query& query, std::size_t offset) override {
        return renamable_in_grammars(query, offset);
    }
    std::vector<Location> rename(const Query& query, std::size_t offset,
                                 const std::string& name) override {
        return rename_in_grammars(query, offset, name);
    }

private:
    BuildLimits limits_;
    GrammarWatch watch_;  // what the diagnostics that are shown have read from the disk
};

}  // namespace plyx::detail::lsp
