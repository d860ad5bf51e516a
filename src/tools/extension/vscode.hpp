// The files of an extension for VS Code, which starts a language server for one language.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/codegen/output_file.hpp"
#include "tools/extension/punctuation.hpp"

namespace plyx::detail {

struct Extension {
    std::string language;               // lower-case letters, digits and `-`
    std::vector<std::string> suffixes;  // each with its dot
    Punctuation punctuation = {};
    std::vector<std::string> command = {};  // the server's program and its arguments
    // The grammar, and then the files that it reads. The extension has copies of them, and gives
    // the path of the first to the server as its last argument.
    std::vector<std::filesystem::path> grammar_files = {};
};

std::vector<OutputFile> vscode_files(const Extension& extension,
                                     const std::filesystem::path& folder);

}  // namespace plyx::detail
