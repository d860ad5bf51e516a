// Runs the LR tables on states alone, to learn what the parser would do without making it do so.
//
// One table entry cannot say whether a terminal may come next. LALR merges lookaheads, and most
// states reduce by default, so the answer shows only after the reductions. In `(1 + 2 ;` the parser
// would reduce `1 + 2` for the `;`, and only then find that it needs a `)`. By then the action has
// run, and `*` is no longer among the terminals that it expects.
//
// The simulator makes those reductions on a stack of states of its own, which stands on top of the
// parser's and leaves that as it is. This is Bison's lookahead correction (Denny 2010, "PSLR(1):
// Pseudo-Scannerless Minimal LR(1) for the Deterministic Parsing of Composite Languages"). It
// serves the `expected` list of an error, the choice of tokens under `%contextual`, and repair.
//
// Repair compares many futures of one parse, so a simulated stack is an immutable linked list that
// shares its tail, and equal stacks get one number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/tables/parser_tables.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

class Driver;

// Lists the terminals that pass `can_shift`, except `error`. The end of the input comes last,
// where it reads best in a message.
template <class CanShift>
std::vector<TerminalId> expected_terminals(const Grammar& grammar, CanShift can_shift) {
    std::vector<TerminalId> terminals;
    for (std::size_t i = 1; i <= grammar.terminals.size(); ++i) {
        const TerminalId terminal(i % grammar.terminals.size());
        if (terminal != error_terminal && can_shift(terminal)) terminals.push_back(terminal);
    }
    return terminals;
}

class Simulator {
public:
    // One stack of states or, after a conflict under GLR, several. An id n up to the depth of the
    // parser's stack stands for the lowest n symbols of that stack, so 0 is only the initial state.
    using Stack = Id<struct SimulatedStackTag>;

    // Past this many stacks of one GLR parse, the rest are dropped.
    static constexpr std::size_t max_forks = 32;

    explicit Simulator(const Driver& driver);

    // Returns the parser's stack as its last shift left it. All earlier stacks become invalid.
    Stack start();
    Stack push(Stack below, StateId state);
    // Joins plain stacks into one value that stands for all of them.
    Stack fork(std::vector<Stack> stacks);
    // The stacks of a fork, or else the stack itself.
    std::span<const Stack> plain_stacks(const Stack& stack) const;

    // Returns the stack after the terminal, or nothing if that is a syntax error or leads to a
    // rule that fails.
    std::optional<Stack> shift(Stack stack, Lookahead next);
    // Whether the terminal can be shifted after its reductions. A rule that ends in `-> fail`
    // counts as any other here, so that the parser reaches it and reports its message.
    bool can_shift(Stack stack, Lookahead next);
    // Whether the input could end here.
    bool accepts(Stack stack);
    // Whether a state on top of the stack passes `test` during the reductions for the terminal.
    bool passes_through(Stack stack, Lookahead next, const std::function<bool(StateId)>& test);

    // If `stack` is a fork, the next four functions look at its first stack.
    StateId top_state(Stack stack) const { return top(plain_stacks(stack).front()); }
    std::size_t depth(Stack stack) const;
    std::optional<Stack> without_top(Stack stack) const;
    std::vector<StateId> states(Stack stack) const;
    const ParserTables& tables() const { return tables_; }

private:
    struct Node {
        Stack below;
        StateId state;
        std::size_t depth = 0;
        const std::vector<Stack>* forks = nullptr;  // If set, the other members are unused.
    };

    enum class FailingRules { followed, avoided };

    // A stack during the reductions for one terminal. Most are thrown away, so they get no number.
    struct Branch {
        Stack below;
        std::vector<StateId> pushed;
    };

    // Where a run of reductions has popped into the parser's own stack: that stack cut to `depth`,
    // with one state on top.
    struct Level {
        std::size_t depth;
        StateId state;
    };
    // Proves that a shortcut is still valid. A non-empty symbol is pushed only once, so while the
    // parser's stack has the same span at this index, everything below it is unchanged.
    struct Fingerprint {
        std::size_t index;
        Span span;

        friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
    };
    struct Shortcut {
        Fingerprint fingerprint;
        Level target;
    };
    using ShortcutKey = std::tuple<std::size_t, StateId, Lookahead, FailingRules>;

    bool is_parsers(Stack stack) const { return stack.index <= depth_; }
    const Node& node(Stack stack) const { return nodes_[stack.index - depth_ - 1]; }
    Stack add(Node added);
    Stack below(Stack stack) const;
    StateId top(Stack stack) const;
    StateId top(const Branch& branch) const;

    template <class OnState, class OnShift>
    bool run(Stack stack, Lookahead lookahead, FailingRules failing, OnState on_state,
             OnShift on_shift);
    template <class OnState>
    Move reduce_all(Lookahead next, OnState on_state);
    void reduce(Branch& branch, RuleId rule) const;
    void take_shortcut(Lookahead next);
    bool avoids(RuleId rule) const {
        return failing_ == FailingRules::avoided && grammar_.rules[rule].fails();
    }
    std::optional<Fingerprint> fingerprint_above(std::size_t depth) const;

    const Driver& driver_;
    const Grammar& grammar_;
    const ParserTables& tables_;
    std::size_t depth_ = 0;

    std::vector<Node> nodes_;
    std::unordered_map<std::uint64_t, Stack> numbers_;
    std::map<std::vector<Stack>, Stack> forks_;
    Branch branch_;
    FailingRules failing_ = FailingRules::followed;  // set by `run`
    std::vector<Stack> shifted_;

    // One terminal can reduce a whole right-recursive list. Asking about it at each item of the
    // list would take quadratic time, so the ends of deep runs of reductions are remembered.
    std::map<ShortcutKey, Shortcut> shortcuts_;
    std::vector<std::pair<ShortcutKey, Fingerprint>> new_shortcuts_;
};

}  // namespace plyx::detail
