// Definitions, references and renaming in `.plyx` files, across includes.
#pragma once

#include "lsp/service.hpp"

namespace plyx::detail::lsp {

class GrammarNames final : public Names {
public:
    std::vector<Location> definitions(const Query& query, std::size_t offset) override;
    std::vector<Location> references(const Query& query, std::size_t offset,
                                     bool with_definitions) override;
    std::optional<Span> renamable(const Query& query, std::size_t offset) override;
    std::vector<Location> rename(const Query& query, std::size_t offset,
                                 const std::string& name) override;
};

}  // namespace plyx::detail::lsp
