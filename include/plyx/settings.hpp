// The choices that shape a language's tables.
#pragma once

#include <cstddef>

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

}  // namespace plyx
