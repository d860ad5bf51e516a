// Grammar files and the includes between them. A GrammarFiles lives for one request, and reads each
// file once: from the editor if the file is open, and otherwise from the disk.
#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/authoring/file_index.hpp"
#include "tools/lsp/file_watch.hpp"

namespace plyx::detail::lsp {

// Notices changes to grammar files on disk, and to the folders that have them.
class GrammarWatch {
public:
    // The file need not exist.
    void add_file(const std::string& path) { files_.add(path); }
    // Watches which `.plyx` files the folder has.
    void add_folder(const std::string& path);
    // Returns the `.plyx` files under a folder, at any depth. A workspace is too large to watch or
    // to search at each key, so the answer may be a few seconds old.
    std::set<std::string> grammars_under(const std::string& folder);
    // True if anything has changed since it was added. Then all that was added is forgotten.
    bool take_change();

private:
    struct Folder {
        FileStamp stamp;
        std::set<std::string> grammars;
    };

    struct Listing {
        std::chrono::steady_clock::time_point expires;
        std::set<std::string> grammars;
    };

    bool has_change();

    FileWatch files_;
    std::map<std::string, Folder> folders_;
    std::map<std::string, Listing> listings_;
};

using Files = std::vector<const FileIndex*>;

// Returns the path that an `%include` of `file` names. `path` is the part that holds its string.
std::string included_path(const FileIndex& file, const Part& path);

class GrammarFiles {
public:
    // Whatever is looked for on disk is added to `watch`, unless that is null.
    explicit GrammarFiles(const Workspace& workspace, GrammarWatch* watch = nullptr);

    // Throws a FileError if the file cannot be read.
    SharedText text_at(const std::string& path);
    // Returns null if the file cannot be read.
    const FileIndex* at(const std::string& path);
    const FileIndex& of(const SharedText& text);

    // Returns the file, and then all that it includes, directly or not.
    Files with_included(const FileIndex& file);

    // Where to look for includers. `near` covers the open files, the file's own folder and the
    // folder above. `workspace` adds all that lies under the workspace's folders.
    enum class Reach { near, workspace };
    // Returns the files that include this one, directly or not.
    Files includers_of(const FileIndex& file, Reach reach);

private:
    const Workspace& workspace_;
    GrammarWatch* watch_;
    std::map<std::string, SharedText> texts_;  // by `identity_of` their paths
    std::map<const Text*, FileIndex> indexes_;
};

}  // namespace plyx::detail::lsp
