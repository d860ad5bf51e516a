// Grammar files and the includes between them, as one question sees them: the editor's text where
// it has one, and else the disk's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "authoring/marks.hpp"

namespace plyx::detail::lsp {

using Files = std::vector<const MarkedFile*>;

// The same for all paths of one file.
std::string identity_of(const std::string& path);
// The file that a part with the role `path` names.
std::string included_path(const MarkedFile& file, const Part& path);

class GrammarFiles {
public:
    explicit GrammarFiles(const Workspace& workspace);

    // Throws a FileError.
    SharedText text_at(const std::string& path);
    // Null if it cannot be read.
    const MarkedFile* at(const std::string& path);
    const MarkedFile& of(const SharedText& text);

    // The file first, then all that it includes at any depth.
    Files with_included(const MarkedFile& file);
    // The paths of those, and of the includes that cannot be read.
    std::vector<std::string> paths_needed_by(const MarkedFile& file);

    // Where includers are looked for. Near are the open files, and those in the file's folder and
    // in the one above. The workspace adds all under its folders.
    enum class Reach { near, workspace };
    // Those that include it, at any depth.
    Files includers_of(const MarkedFile& file, Reach reach);

private:
    const Workspace& workspace_;
    std::map<std::string, SharedText> texts_;  // by identity
    std::map<const Text*, MarkedFile> marked_;
};

}  // namespace plyx::detail::lsp
