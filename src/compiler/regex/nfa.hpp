// Thompson's construction (1968), with Python's order of preference: a split tries its first branch
// first, so the order of threads gives "the first alternative wins" and lazy repeats.
//
// Python leaves a repeat after an iteration that consumes nothing. To copy that, each part of a
// pattern is compiled with two exits: one for when the current iteration has consumed a character,
// and one for when it has not. As a result, every cycle of the NFA consumes a character.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/regex/pattern.hpp"
#include "model/tables/rule_pattern.hpp"

namespace plyx::detail {

struct NfaState {
    using Kind = PatternStep::Kind;

    Kind kind;
    std::uint32_t next = 0;
    std::uint32_t operand = 0;
    std::uint32_t owner = 0;     // the number of its pattern
    bool is_after_lazy = false;  // every path to it has passed a `lazy` step
};

struct PatternTooLarge {};

class Nfa {
public:
    explicit Nfa(bool longest) : longest_(longest) {}

    // Returns the pattern's first state. A construct that needs backtracking is replaced by one
    // that matches more: a call or a backreference by any text, and a long lookaround by nothing.
    // Throws PatternTooLarge, and then adds nothing.
    std::uint32_t add_pattern(const Regex& regex, std::uint32_t owner, std::size_t max_size);
    // The same for the memoized backtracker, with every construct as it is. No DFA may use these
    // states.
    std::uint32_t add_program(const Pattern& pattern, std::uint32_t owner, std::size_t max_size);

    const std::vector<NfaState>& states() const { return states_; }
    const std::vector<CodeSet>& sets() const { return sets_; }

private:
    // The next state, by whether the current iteration of a repeat has consumed a character.
    struct Exits {
        std::uint32_t advanced;
        std::uint32_t unmoved;
    };

    void start(std::uint32_t owner, std::size_t max_size, bool is_exact);
    void copy_for_lazy_paths(std::uint32_t first);
    std::uint32_t compile_exact(const Regex& regex, Exits exits);
    Exits add_before(Exits exits, NfaState::Kind kind, std::uint32_t operand = 0);
    std::uint32_t compile(const Regex& regex, Exits exits);
    std::uint32_t compile_repeat(const Regex& repeat, Exits exits);
    Exits prepend(const Regex& regex, Exits exits, bool needs_both);
    std::uint32_t add(NfaState::Kind kind, std::uint32_t next = 0, std::uint32_t operand = 0);
    std::uint32_t set_number(const Regex& regex);
    void spend();

    bool longest_;  // `%flags longest`
    std::vector<NfaState> states_;
    std::vector<CodeSet> sets_;
    std::map<CodeSet, std::uint32_t> set_numbers_;

    // These describe the pattern that is being added.
    std::uint32_t owner_ = 0;
    std::size_t budget_ = 0;
    std::size_t old_size_ = 0;
    bool is_exact_ = false;
    bool saves_groups_ = true;
    std::map<const Regex*, std::uint32_t> sets_of_nodes_;
};

}  // namespace plyx::detail
