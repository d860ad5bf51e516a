// What a built parser says of its own grammar and automaton.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace plyx {

struct SymbolInfo {
    std::string name;
    bool is_terminal = false;
};

// A plain rule. One written alternative with groups or options gives several, and a repetition is
// a nonterminal that is named by its notation. The first rules are `$accept : START $end`.
struct RuleInfo {
    std::string lhs;
    std::vector<std::string> rhs;
    std::string text;  // as it was written
    std::string file;
    std::size_t line = 0;
};

struct StateInfo {
    struct Item {
        std::size_t rule = 0;  // an index into `rules()`
        std::size_t dot = 0;   // how many of its symbols have been read
    };
    struct Move {
        enum class Kind { shift, reduce, go_to, error };

        Kind kind = Kind::shift;
        std::string symbol;      // empty for all terminals that have no move of their own
        std::size_t target = 0;  // a state; of a reduction, a rule
    };

    std::vector<Item> items;  // the kernel
    std::vector<Move> moves;
};

// A choice that precedence does not decide.
struct Conflict {
    enum class Kind { shift_reduce, reduce_reduce };

    Kind kind = Kind::shift_reduce;
    std::size_t state = 0;
    std::string token;
    // Indexes into `rules()`: those that could be reduced, then those that would shift the token.
    std::vector<std::size_t> rules;
};

}  // namespace plyx
