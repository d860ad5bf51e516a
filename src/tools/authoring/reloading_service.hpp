// Serves the language of a grammar file, and follows that file and its includes as they change.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/authoring/grammar_files.hpp"
#include "tools/lsp/parser_service.hpp"

namespace plyx::detail::lsp {

// While the grammar is invalid, the parser of its last valid version goes on serving.
class ReloadingService final : public ParserService {
public:
    // Throws a FileError if the grammar cannot be read at the start.
    ReloadingService(const std::string& path, std::function<ParserBase()> build,
                     const Options& options);

    std::optional<DiskChange> poll_disk() override;
    // The client asks only once what is offered, and the grammar may gain its names later.
    bool offers(Feature feature) const override { return feature != Feature::format; }

private:
    DiskChange reload();

    std::string path_;
    std::function<ParserBase()> build_;
    GrammarWatch watch_;
    std::optional<DiskChange> first_load_;  // until the server has asked for it
};

}  // namespace plyx::detail::lsp
