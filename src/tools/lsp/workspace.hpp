// The files as the editor sees them: its own text for a document that is open, and the disk's for
// any other.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/text.hpp"

namespace plyx::detail::lsp {

// The protocol names files by `file:` URIs. Any other URI has no path.
std::optional<std::string> path_of(std::string_view uri);
std::string uri_of(const std::string& path);

// Returns the same string for all paths of one file, whatever links they pass through.
std::string identity_of(const std::string& path);

struct Workspace {
    Encoding encoding = Encoding::utf16;
    std::vector<std::string> folders;        // as the client spells them
    std::map<std::string, SharedText> open;  // by URI

    // Returns null if the file is neither open nor readable.
    SharedText text_at_uri(const std::string& uri) const;
    SharedText text_at_path(const std::string& path) const;
    // Reads the disk even if the file is open. Throws a FileError.
    SharedText read(const std::string& path) const;
};

}  // namespace plyx::detail::lsp
