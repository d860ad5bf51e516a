// A language server for .proto files, on the checker and the formatter.
#pragma once

#include <filesystem>
#include <vector>

// Returns the exit status. An import is looked for in `folders`, and then beside the document.
int serve(const std::vector<std::filesystem::path>& folders);
