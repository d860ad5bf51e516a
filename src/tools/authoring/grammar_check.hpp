// What `plyx check --examples` says of a grammar, placed for an editor.
#pragma once

#include <vector>

#include "plyx/settings.hpp"
#include "tools/authoring/grammar_files.hpp"

namespace plyx::detail::lsp {

// A problem of an included file is shown at its `%include`. A file that uses names which it does
// not define is checked as a part of a file that includes it, if there is one.
std::vector<Diagnostic> check_grammar(const FileIndex& file, GrammarFiles& files,
                                      const BuildOptions& options);

}  // namespace plyx::detail::lsp
