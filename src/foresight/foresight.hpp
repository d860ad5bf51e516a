// Which terminals a stack could take next, found by running the tables on states alone.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "forest/graph_stack.hpp"
#include "parse/driver.hpp"

namespace plyx::detail {

// All that `can_take`, but `error`. "or end of input" reads best last.
template <class CanTake>
std::vector<TerminalId> expected_terminals(const Grammar& grammar, CanTake can_take) {
    std::vector<TerminalId> terminals;
    for (std::size_t i = 1; i <= grammar.terminals.size(); ++i) {
        const TerminalId terminal(i % grammar.terminals.size());
        if (terminal != error_terminal && can_take(terminal)) terminals.push_back(terminal);
    }
    return terminals;
}

// Answers for a driver's stack as its last shift left it.
class Foresight {
public:
    explicit Foresight(const Driver& driver) : driver_(driver) {}

    bool can_take(TerminalId terminal);

private:
    // A trial that has popped the stack to this depth, and put this state on it, for this terminal.
    using Question = std::tuple<std::size_t, StateId, TerminalId>;
    // A symbol with some text is on the stack only once. So while it is, all below it is unchanged.
    struct Witness {
        std::size_t index;
        Span span;

        friend bool operator==(const Witness&, const Witness&) = default;
    };
    struct Answer {
        Witness witness;
        bool can_take;
    };

    std::optional<bool> try_one_stack(TerminalId terminal);
    std::optional<Witness> witness_above(std::size_t depth) const;

    const Driver& driver_;
    std::vector<StateId> pushed_;
    // A terminal can reduce a whole right-recursive list. Without these answers, asking at each of
    // its items would take quadratic time.
    std::map<Question, Answer> answers_;
    std::vector<std::pair<Question, Witness>> asked_;
    StepBudget unlimited_;
    std::optional<GraphStack> forks_;
};

}  // namespace plyx::detail
