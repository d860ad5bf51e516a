#include "tools/authoring/reloading_service.hpp"

#include <utility>

namespace plyx::detail::lsp {

// The grammar is loaded at once, because the answer to `initialize` depends on its keywords.
ReloadingService::ReloadingService(const std::string& path, std::function<ParserBase()> build,
                                   const Options& options)
    : ParserService(options),
      path_(Source::read(path).name()),
      build_(std::move(build)),
      first_load_(reload()) {}

std::optional<DiskChange> ReloadingService::poll_disk() {
    if (first_load_) return std::exchange(first_load_, std::nullopt);
    if (!watch_.take_change()) return std::nullopt;
    return reload();
}

DiskChange ReloadingService::reload() {
    // Following the includes adds them to the watch. That comes before the build, so that no change
    // can slip in between the two.
    const Workspace only_disk;
    GrammarFiles files(only_disk, &watch_);
    if (const FileIndex* grammar = files.at(path_)) files.with_included(*grammar);
    try {
        use(build_());
        return {};
    } catch (const Error& error) {
        return {"the grammar is invalid: " + error.diagnostics().front().render(),
                error.diagnostics()};
    }
}

}  // namespace plyx::detail::lsp
