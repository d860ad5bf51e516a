// A grammar of ANTLR 4, written as one `.plyx` file that has the same tokens and the same trees.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/g4_grammar.hpp"
#include "frontend/antlr/remarks.hpp"

namespace plyx::detail {

struct AntlrSources {
    Source grammar;
    antlr::ReadBeside read_beside;
    // The other half of a grammar whose lexer and parser have a file each. Without it, a parser's
    // option `tokenVocab` names its lexer.
    std::optional<Source> other_half = {};
    std::string_view start = {};  // if empty, a likely rule
};

struct ConvertedAntlr {
    std::string text;
    std::vector<antlr::Omission> omissions;
};

// Throws a GrammarError for a source that is invalid.
ConvertedAntlr convert_antlr(const AntlrSources& sources);

}  // namespace plyx::detail
