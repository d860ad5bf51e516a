// Serves the language of a grammar file, and follows that file and its includes as they change.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "authoring/file_watch.hpp"
#include "lsp/parser_service.hpp"

namespace plyx::detail::lsp {

// While the grammar is invalid, the last valid one serves.
class ReloadingService final : public ParserService {
public:
    // Throws a FileError if the grammar cannot be read even now.
    ReloadingService(const std::string& path, std::function<ParserBase()> build,
                     const Options& options);

    std::optional<News> news(const Workspace& workspace) override;

private:
    std::string path_;
    std::function<ParserBase()> build_;
    bool has_loaded_ = false;
    FileWatch watch_;
    std::vector<SharedText> faulty_;  // the files whose errors the editor shows
};

}  // namespace plyx::detail::lsp
