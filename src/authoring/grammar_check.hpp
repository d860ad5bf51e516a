// What `plyx check --examples` says of a grammar, placed for an editor.
#pragma once

#include <vector>

#include "authoring/grammar_files.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail::lsp {

// A problem of an included file is shown at its `%include`. A file that uses names which it does
// not define is checked as part of one that includes it, if there is such a file near.
std::vector<Diagnostic> check_grammar(const MarkedFile& file, GrammarFiles& files,
                                      const BuildOptions& options);

// Gives it the span in `text` of its line and column. That is another only if it quotes a string
// that was computed there.
Diagnostic placed_in(const Text& text, Diagnostic diagnostic);

}  // namespace plyx::detail::lsp
