#include "frontend/syntax/included_files.hpp"

#include <algorithm>
#include <system_error>

#include "frontend/syntax/notation.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_include_depth = 50;

[[noreturn]] void refuse_include(const Word& path, std::string_view cause) {
    throw Unreadable{path.place.text(),
                     compose("cannot include {}: {}", python_repr(path.text), cause)};
}

Source read_included(const Word& path, const std::string& name,
                     const IncludedFiles::ReadFile& read_file) {
    try {
        return with_line_feeds(read_file ? read_file(name) : Source::read(name));
    } catch (const FileError& error) {
        refuse_include(path, error.diagnostics().front().message);
    }
}

}  // namespace

IncludedFiles IncludedFiles::beside(const Source& grammar, ReadFile read_file) {
    IncludedFiles files;
    files.read_file_ = std::move(read_file);
    std::error_code is_no_file;
    files.reading_.push_back(
        {grammar.name(), std::filesystem::canonical(grammar.name(), is_no_file)});
    return files;
}

IncludedFiles IncludedFiles::embedded(std::vector<Source> files) {
    IncludedFiles result;
    result.embedded_ = std::move(files);
    return result;
}

void IncludedFiles::open(const Word& path, const std::function<void(const Source&)>& read) {
    if (opened_.size() < embedded_.size()) {
        const Source source = opened_.emplace_back(embedded_[opened_.size()]);
        return read(source);
    }
    const OpenFile file = find(path);
    check_is_no_circle(path, file);
    if (reading_.size() > max_include_depth)
        refuse_include(path, compose("files nest deeper than the limit of {}", max_include_depth));
    const bool is_new = seen_.insert(file.identity).second;
    const Source source = opened_.emplace_back(is_new ? read_included(path, file.name, read_file_)
                                                      : Source(file.name, ""));
    reading_.push_back(file);
    read(source);
    reading_.pop_back();
}

IncludedFiles::OpenFile IncludedFiles::find(const Word& path) const {
    if (reading_.empty())
        refuse_include(path, "this grammar is only a text, so load it by its path");
    if (path.text.find('\0') != std::string::npos) refuse_include(path, "a path holds no NUL");
    const auto name = std::filesystem::path(reading_.back().name).parent_path() / path.text;
    std::error_code error;
    OpenFile file{name.string(), std::filesystem::canonical(name, error)};
    if (error) {
        refuse_include(path, compose("{}: {}; the path starts from this file's folder",
                                     python_repr(file.name), error.message()));
    }
    if (!std::filesystem::is_regular_file(name, error)) refuse_include(path, "it is no plain file");
    return file;
}

void IncludedFiles::check_is_no_circle(const Word& path, const OpenFile& file) const {
    auto open = std::ranges::find(reading_, file.identity, &OpenFile::identity);
    if (open == reading_.end()) return;
    std::string circle;
    for (; open != reading_.end(); ++open) circle += open->name + " -> ";
    refuse_include(path, compose("that closes the circle {}{}; move what they share to a file of "
                                 "its own",
                                 circle, file.name));
}

}  // namespace plyx::detail
