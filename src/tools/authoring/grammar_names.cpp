#include "tools/authoring/grammar_names.hpp"

#include <algorithm>
#include <iterator>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "tools/authoring/occurrences.hpp"
#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

// Finds the name at an offset, and its occurrences in that file and in all that the file includes.
class NameSearch {
public:
    NameSearch(const Query& query, std::size_t offset)
        : files_(query.workspace), file_(files_.of(query.text)), offset_(offset) {
        add_files(file_);
        find();
    }

    // Widens the search to each file that includes one with the name, and to all that it includes.
    void add_includers() {
        for (std::size_t known = 0; known != scope_.size(); find()) {
            known = scope_.size();
            for (const Occurrence& one : found) {
                if (std::ranges::count(searched_, one.file) != 0) continue;
                searched_.push_back(one.file);
                for (const FileIndex* includer :
                     files_.includers_of(*one.file, GrammarFiles::Reach::workspace)) {
                    add_files(*includer);
                }
            }
        }
    }

    std::vector<Location> locations(Part::Use least, Part::Use most) const {
        std::vector<Location> places;
        for (const Occurrence& one : found) {
            if (least <= one.use && one.use <= most) places.push_back({one.file->text, one.span});
        }
        return places;
    }

    // If the offset is in the path of an `%include`, returns the start of that file.
    std::vector<Location> included_file() {
        for (const Part& part : file_.parts) {
            if (part.role != Part::Role::path || !touches(part.span)) continue;
            if (const FileIndex* file = files_.at(included_path(file_, part)))
                return {{file->text, {}}};
        }
        return {};
    }

    // The names that plyx itself gives, such as `error`, have no declaration.
    bool is_renamable() const {
        return asked && asked->role != Part::Role::quoted &&
               !locations(Part::Use::declares, Part::Use::defines).empty();
    }

    std::vector<Occurrence> all;
    std::optional<Occurrence> asked;
    std::vector<Occurrence> found;

private:
    bool touches(Span span) const { return span.begin <= offset_ && offset_ <= span.end; }

    void add_files(const FileIndex& file) {
        for (const FileIndex* one : files_.with_included(file)) {
            if (std::ranges::count(scope_, one) == 0) scope_.push_back(one);
        }
    }

    // In a token rule's name, the cursor means the terminal unless it is on a lexer state.
    void find() {
        all = occurrences_in(scope_);
        asked.reset();
        found.clear();
        const auto part = std::ranges::find_if(
            file_.parts.rbegin(), file_.parts.rend(),
            [&](const Part& one) { return one.role >= Part::Role::symbol && touches(one.span); });
        if (part == file_.parts.rend()) return;
        for (const Occurrence& one : all) {
            if (one.file != &file_ || one.span.begin < part->span.begin ||
                one.span.end > part->span.end)
                continue;
            if (!asked || !touches(asked->span)) asked = one;
        }
        if (!asked) return;
        std::ranges::copy_if(all, std::back_inserter(found),
                             [&](const Occurrence& one) { return one.is_same_name(*asked); });
    }

    GrammarFiles files_;
    const FileIndex& file_;
    std::size_t offset_;
    Files scope_, searched_;
};

// True if giving `renamed` the name of `other` would confuse the two. A template's parameter hides
// a symbol of the same name, but only within that template.
bool would_clash(const Occurrence& renamed, const Occurrence& other) {
    const auto is_item = [](const Occurrence& one) {
        return one.role == Part::Role::symbol || one.role == Part::Role::parameter;
    };
    const bool is_local =
        renamed.role == Part::Role::parameter || other.role == Part::Role::parameter;
    if (!is_local) return renamed.role == other.role;
    return is_item(renamed) && is_item(other) && renamed.file == other.file &&
           renamed.entry == other.entry;
}

void check_new_name(const NameSearch& search, const std::string& name) {
    const auto refuse = [&](std::string_view reason) {
        throw Failure(Failure::request_failed, compose("{} {}", short_repr(name), reason));
    };
    if (!is_plyx_name(name)) refuse("is not a name");
    if (name == "error" || name == "INITIAL" || name == "ANY") refuse("is a name of plyx's own");
    if (name.starts_with("t_")) refuse("would be a token rule's name: leave out the `t_`");
    for (const Occurrence& renamed : search.found) {
        if (renamed.is_in_token_rule && terminal_named(name, search.all) != name)
            refuse("would change what its token rule does, since it starts with a prefix");
    }
    for (const Occurrence& other : search.all) {
        if (other.name != name || other.is_same_name(*search.asked)) continue;
        if (std::ranges::any_of(search.found,
                                [&](const auto& one) { return would_clash(one, other); }))
            refuse("is in use already");
    }
}

}  // namespace

std::vector<Location> definitions_in_grammars(const Query& query, std::size_t offset) {
    constexpr Part::Use defines = Part::Use::defines, declares = Part::Use::declares;
    NameSearch search(query, offset);
    if (!search.asked) return search.included_file();
    if (search.locations(defines, defines).empty()) search.add_includers();
    const std::vector<Location> found = search.locations(defines, defines);
    return found.empty() ? search.locations(declares, declares) : found;
}

std::vector<Location> references_in_grammars(const Query& query, std::size_t offset,
                                             bool with_definitions) {
    NameSearch search(query, offset);
    search.add_includers();
    return search.locations(Part::Use::plain,
                            with_definitions ? Part::Use::defines : Part::Use::declares);
}

std::optional<Span> renamable_in_grammars(const Query& query, std::size_t offset) {
    NameSearch search(query, offset);
    search.add_includers();
    return search.is_renamable() ? std::optional(search.asked->span) : std::nullopt;
}

std::vector<Location> rename_in_grammars(const Query& query, std::size_t offset,
                                         const std::string& name) {
    NameSearch search(query, offset);
    search.add_includers();
    if (!search.is_renamable())
        throw Failure(Failure::request_failed, "there is no name here that the grammar defines");
    check_new_name(search, name);
    return search.locations(Part::Use::plain, Part::Use::defines);
}

}  // namespace plyx::detail::lsp
