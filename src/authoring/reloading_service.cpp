#include "authoring/reloading_service.hpp"

#include <utility>

#include "authoring/grammar_check.hpp"

namespace plyx::detail::lsp {
namespace {

std::vector<Diagnostic>& diagnostics_for(const SharedText& text, News& news) {
    for (News::File& file : news.files) {
        if (file.text->uri() == text->uri()) return file.diagnostics;
    }
    return news.files.emplace_back(News::File{text, {}}).diagnostics;
}

}  // namespace

ReloadingService::ReloadingService(const std::string& path, std::function<ParserBase()> build,
                                   const Options& options)
    : ParserService(options), path_(Source::read(path).name()), build_(std::move(build)) {}

std::optional<News> ReloadingService::news(const Workspace& workspace) {
    if (std::exchange(has_loaded_, true) && !watch_.take_change()) return std::nullopt;
    const Workspace on_disk{.encoding = workspace.encoding};
    GrammarFiles files(on_disk);
    watch_.add(path_);
    if (const MarkedFile* grammar = files.at(path_)) {
        for (const std::string& path : files.paths_needed_by(*grammar)) watch_.add(path);
    }

    News news;
    const std::vector<SharedText> were_faulty = std::exchange(faulty_, {});
    try {
        use(build_());
    } catch (const Error& error) {
        news.error = "the grammar is invalid: " + error.diagnostics().front().render();
        for (const Diagnostic& problem : error.diagnostics()) {
            if (const MarkedFile* home = files.at(problem.file))
                diagnostics_for(home->text, news).push_back(placed_in(*home->text, problem));
        }
    }
    for (const News::File& file : news.files) faulty_.push_back(file.text);
    for (const SharedText& text : were_faulty) diagnostics_for(text, news);
    return news;
}

}  // namespace plyx::detail::lsp
