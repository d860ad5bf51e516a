#include "tools/authoring/grammar_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>

namespace plyx::detail::lsp {
namespace {

namespace fs = std::filesystem;

// A workspace can be a whole home folder, so the search of each folder is bounded.
constexpr std::size_t max_searched_entries = 100'000;

std::set<std::string> grammars_in(const fs::path& folder, bool descends) {
    std::set<std::string> paths;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (std::size_t count = 0; !error && entry != end(entry) && count < max_searched_entries;
         entry.increment(error), ++count) {
        const fs::path& path = entry->path();
        if (!descends || path.filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        if (path.extension() == ".plyx") paths.insert(path.string());
    }
    return paths;
}

}  // namespace

void GrammarWatch::add_folder(const std::string& path) {
    if (!folders_.contains(path))
        folders_[path] = {stamp_of(path), grammars_in(path, /*descends=*/false)};
}

std::set<std::string> GrammarWatch::grammars_under(const std::string& folder) {
    const auto now = std::chrono::steady_clock::now();
    Listing& listing = listings_[folder];
    if (listing.expires <= now)
        listing = {now + std::chrono::seconds(10), grammars_in(folder, /*descends=*/true)};
    return listing.grammars;
}

bool GrammarWatch::take_change() {
    if (!has_change()) return false;
    *this = {};
    return true;
}

bool GrammarWatch::has_change() {
    if (files_.take_change()) return true;
    for (auto& [path, folder] : folders_) {
        const FileStamp now = stamp_of(path);
        if (std::exchange(folder.stamp, now) == now) continue;
        if (grammars_in(path, /*descends=*/false) != folder.grammars) return true;
    }
    return false;
}

std::string included_path(const FileIndex& file, const Part& path) {
    return (fs::path(file.text->source().name()).parent_path() / file.value_of(path)).string();
}

GrammarFiles::GrammarFiles(const Workspace& workspace, GrammarWatch* watch)
    : workspace_(workspace), watch_(watch) {
    for (const auto& [uri, text] : workspace.open)
        texts_[identity_of(text->source().name())] = text;
}

SharedText GrammarFiles::text_at(const std::string& path) {
    const std::string identity = identity_of(path);
    if (const auto known = texts_.find(identity); known != texts_.end()) return known->second;
    if (watch_ != nullptr) watch_->add_file(path);
    SharedText text = workspace_.read(path);
    return texts_[identity] = std::move(text);
}

const FileIndex* GrammarFiles::at(const std::string& path) {
    std::error_code error;
    if (!texts_.contains(identity_of(path))) {
        if (watch_ != nullptr) watch_->add_file(path);
        if (!fs::is_regular_file(path, error)) return nullptr;
    }
    try {
        return &of(text_at(path));
    } catch (const FileError&) {
        return nullptr;
    }
}

const FileIndex& GrammarFiles::of(const SharedText& text) {
    texts_.try_emplace(identity_of(text->source().name()), text);
    return indexes_.try_emplace(text.get(), text).first->second;
}

Files GrammarFiles::with_included(const FileIndex& file) {
    Files all{&file};
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Part& part : all[i]->parts) {
            if (part.role != Part::Role::path) continue;
            const FileIndex* included = at(included_path(*all[i], part));
            if (included != nullptr && std::ranges::count(all, included) == 0)
                all.push_back(included);
        }
    }
    return all;
}

Files GrammarFiles::includers_of(const FileIndex& file, Reach reach) {
    std::set<std::string> paths;
    for (const auto& [uri, text] : workspace_.open) paths.insert(text->source().name());
    if (const auto path = path_of(file.text->uri())) {
        const fs::path folder = fs::path(*path).parent_path();
        for (const fs::path& near : {folder, folder.parent_path()}) {
            if (watch_ != nullptr) watch_->add_folder(near.string());
            paths.merge(grammars_in(near, /*descends=*/false));
        }
    }
    if (reach == Reach::workspace) {
        for (const std::string& folder : workspace_.folders) {
            paths.merge(watch_ != nullptr ? watch_->grammars_under(folder)
                                          : grammars_in(folder, /*descends=*/true));
        }
    }
    Files includers;
    for (const std::string& path : paths) {
        const FileIndex* other = at(path);
        if (other == nullptr || other == &file || std::ranges::count(includers, other) != 0)
            continue;
        if (std::ranges::count(with_included(*other), &file) != 0) includers.push_back(other);
    }
    return includers;
}

}  // namespace plyx::detail::lsp
