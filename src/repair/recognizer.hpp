// Runs the tables over a list of tokens, on states alone, and from any point that it has
// passed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "forest/graph_stack.hpp"
#include "plyx/detail/hit.hpp"

namespace plyx::detail {

// A point of a parse. Under GLR it has several stacks.
struct Progress {
    std::vector<StackId> heads;
    std::size_t next = 0;  // the index of the token to read
};

class Recognizer {
public:
    // More tokens may be added, until the last is `$end`.
    Recognizer(const Grammar& grammar, const ParserTables& tables, StateId initial,
               const std::vector<Hit>& tokens, StepBudget budget);
    Recognizer(const Recognizer&) = delete;
    Recognizer& operator=(const Recognizer&) = delete;

    std::span<const Hit> tokens() const { return tokens_; }
    StepBudget& budget() { return budget_; }
    GraphStack& stacks() { return stacks_; }

    Progress start() const { return {{stacks_.heads().begin(), stacks_.heads().end()}}; }
    bool is_at_end(const Progress& at) const {
        return tokens_[at.next].outcome == end_terminal.index;
    }
    bool has_accepted(const Progress& at) const { return at.next == tokens_.size(); }

    // These are false at a syntax error, and then leave `at` as it is.
    bool insert(Progress& at, TerminalId terminal);
    bool read(Progress& at);
    // Reads until the token `until` is next, or the input is accepted.
    bool read_until(Progress& at, std::size_t until);

    bool can_take(const Progress& at, TerminalId terminal);
    // Equal for two points from which the parse goes on alike.
    std::uint64_t fingerprint(const Progress& at);
    // One of its stacks.
    std::vector<StateId> states(const Progress& at) const;
    // If `at` has one stack, frees the memory of all other points, which become invalid.
    bool forget_all_but(Progress& at);

private:
    bool accepts(const Progress& at);
    void append_path(const Progress& at, std::vector<StateId>& base) const;

    const std::vector<Hit>& tokens_;
    std::vector<StateId> base_;
    StepBudget budget_;
    GraphStack stacks_;
};

}  // namespace plyx::detail
