// The choices that shape a language's tables, and those for building them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "plyx/tables.hpp"

namespace plyx {

// How the parser's tables are made.
enum class Algorithm { lalr, ielr, glr };

// Which token rule wins where several match.
enum class Match { ply, ordered, longest };

// An inclusive lexer state also tries the rules of INITIAL.
enum StateKind { exclusive, inclusive };

// How keywords are compared with a token's text.
enum KeywordCase { match_case, ignore_case };

// Bounds on the work of `build`. Past one, the error names it.
struct BuildLimits {
    std::size_t pattern_size = 100'000;  // of one pattern, once its counted repeats are unrolled
    std::size_t dfa_states = 100'000;    // of one lexer state
    std::size_t lr_states = 200'000;
    std::size_t expansions = 1'024;  // plain alternatives made from one written alternative
};

// Asked now and then during a build or a parse, on its thread. True makes that throw Cancelled.
using Cancel = std::function<bool()>;

struct BuildOptions {
    // Tables that `plyx_generate` linked into the program.
    const Tables* tables = nullptr;
    // Whether tables are kept on disk, and where; by default in `$PLYX_CACHE_DIR`, else in `plyx`
    // in the user's cache directory.
    bool cache = true;
    std::string cache_dir = {};
    // For `build_tree`: every reduction of a written rule is a node, and nothing merges.
    bool raw_tree = false;
    BuildLimits limits = {};
    Cancel cancel = {};
    // Makes a parser for this start symbol alone, so that the others may have other types.
    std::string start = {};
    // For `build_tree`: dropped, illegal and deleted text are leaves too, so none is lost.
    bool trivia = false;
};

}  // namespace plyx
