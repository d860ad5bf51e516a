#include "authoring/grammar_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>

#include "lsp/uri.hpp"

namespace plyx::detail::lsp {
namespace {

namespace fs = std::filesystem;

// A workspace can be a home folder.
constexpr std::size_t max_searched_entries = 100'000;

void add_grammars_in(const fs::path& folder, bool descends, std::set<std::string>& paths) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (std::size_t count = 0; !error && entry != end(entry) && count < max_searched_entries;
         entry.increment(error), ++count) {
        const fs::path& path = entry->path();
        if (!descends || path.filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        if (path.extension() == ".plyx") paths.insert(identity_of(path.string()));
    }
}

}  // namespace

std::string identity_of(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(path, error);
    return error ? path : canonical.string();
}

std::string included_path(const MarkedFile& file, const Part& path) {
    return (fs::path(file.text->source().name()).parent_path() / file.value_of(path)).string();
}

GrammarFiles::GrammarFiles(const Workspace& workspace) : workspace_(workspace) {
    for (const auto& [uri, text] : workspace.open)
        texts_[identity_of(text->source().name())] = text;
}

SharedText GrammarFiles::text_at(const std::string& path) {
    const std::string identity = identity_of(path);
    if (const auto known = texts_.find(identity); known != texts_.end()) return known->second;
    // An editor does not count a file's BOM in its positions.
    const Source file = Source::read(path);
    return texts_[identity] = std::make_shared<const Text>(uri_of(path), std::string(file.text()),
                                                           workspace_.encoding);
}

const MarkedFile* GrammarFiles::at(const std::string& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error) && !texts_.contains(identity_of(path))) return nullptr;
    try {
        return &of(text_at(path));
    } catch (const FileError&) {
        return nullptr;
    }
}

const MarkedFile& GrammarFiles::of(const SharedText& text) {
    return marked_.try_emplace(text.get(), text).first->second;
}

Files GrammarFiles::with_included(const MarkedFile& file) {
    Files all{&file};
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Part& part : all[i]->parts) {
            if (part.role != Part::Role::path) continue;
            const MarkedFile* included = at(included_path(*all[i], part));
            if (included != nullptr && std::ranges::count(all, included) == 0)
                all.push_back(included);
        }
    }
    return all;
}

std::vector<std::string> GrammarFiles::paths_needed_by(const MarkedFile& file) {
    std::vector<std::string> paths{file.text->source().name()};
    for (const MarkedFile* one : with_included(file)) {
        for (const Part& part : one->parts) {
            if (part.role == Part::Role::path) paths.push_back(included_path(*one, part));
        }
    }
    return paths;
}

Files GrammarFiles::includers_of(const MarkedFile& file, Reach reach) {
    std::set<std::string> paths;
    for (const auto& [uri, text] : workspace_.open)
        paths.insert(identity_of(text->source().name()));
    if (const auto path = path_of(file.text->uri())) {
        const fs::path folder = fs::path(*path).parent_path();
        for (const fs::path& near : {folder, folder.parent_path()})
            add_grammars_in(near, /*descends=*/false, paths);
    }
    if (reach == Reach::workspace) {
        for (const std::string& folder : workspace_.folders)
            add_grammars_in(folder, /*descends=*/true, paths);
    }
    Files includers;
    for (const std::string& path : paths) {
        const MarkedFile* other = at(path);
        if (other == nullptr || other == &file) continue;
        if (std::ranges::count(with_included(*other), &file) != 0) includers.push_back(other);
    }
    return includers;
}

}  // namespace plyx::detail::lsp
