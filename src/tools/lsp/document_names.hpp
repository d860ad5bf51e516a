// What an editor knows of a document's names from the grammar's `%define`, `%declare` and `%refer`.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plyx/names.hpp"
#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

class DocumentNames {
public:
    // The grammar must have directives about names.
    DocumentNames(const ParserBase& parser, Options options);

    // Resolves the document, unless it has just done so.
    const Names& of(const Query& query);

    std::vector<Location> definitions(const Query& query, std::size_t offset);
    std::vector<Location> uses(const Query& query, std::size_t offset);
    std::optional<Span> renamable(const Query& query, std::size_t offset);
    // Throws a Failure that says why, if the rename is refused.
    std::vector<Location> rename(const Query& query, std::size_t offset, const std::string& text);
    std::string hover(const Query& query, std::size_t offset);
    std::vector<CompletionItem> complete(const Query& query, const Completion& completion);

private:
    std::optional<Names::Name> definition_at(const Query& query, std::size_t offset);

    ParserBase parser_;
    Options options_;
    // The kinds that a use can have, by its NODE.LABEL as a Completion lists it.
    std::map<std::string, std::set<std::string>> kinds_by_label_;
    SharedText resolved_;
    std::optional<Names> names_;
};

}  // namespace plyx::detail::lsp
