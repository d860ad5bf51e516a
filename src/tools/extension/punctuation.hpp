// The comments, brackets and quotes of a language, which an editor types and matches for its user.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx::detail {

struct Punctuation {
    using Pair = std::pair<std::string, std::string>;  // what opens, and what closes

    std::optional<std::string> line_comment = {};
    std::optional<Pair> block_comment = {};
    std::vector<Pair> brackets = {};
    std::vector<Pair> quotes = {};
};

// It runs the lexer on samples, with its callbacks and with these options.
Punctuation punctuation_of(const ParserBase& parser, const Options& options);

}  // namespace plyx::detail
