// What plyx knows of `.plyx` files.
#pragma once

#include "authoring/file_watch.hpp"
#include "authoring/grammar_names.hpp"
#include "lsp/service.hpp"

namespace plyx::detail::lsp {

class NotationService final : public Service {
public:
    explicit NotationService(const BuildLimits& limits) : limits_(limits) {}

    std::optional<News> news(const Workspace& workspace) override;
    bool links_documents() const override { return true; }
    Names* names() override { return &names_; }

    std::vector<Diagnostic> diagnose(const Query& query) override;
    Proposals complete(const Query& query, std::size_t offset) override;
    std::vector<Colour> colours(const Query& query) override;
    std::vector<Fold> folds(const Query& query) override;
    std::vector<Heading> outline(const Query& query) override;
    std::vector<Span> enclosing(const Query& query, std::size_t offset) override;

private:
    BuildLimits limits_;
    GrammarNames names_;
    FileWatch included_;
};

}  // namespace plyx::detail::lsp
