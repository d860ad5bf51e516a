// The LR parser. It can stop for want of a token and go on later, so it serves pushed tokens too.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "plyx/result.hpp"
#include "runtime/program.hpp"
#include "runtime/repetition.hpp"
#include "runtime/run.hpp"
#include "runtime/slot_stack.hpp"
#include "runtime/token_stream.hpp"
#include "runtime/tree_builder.hpp"

namespace plyx::detail {

struct Forks;
struct SecondPass;

class Driver {
public:
    enum class Status { needs_token, accepted, failed };

    Driver(Run& run, TokenStream& tokens);

    // Parses as far as the tokens allow.
    void resume();
    Status status() const { return status_; }
    // Hands over the diagnostics and, if the input was accepted, the start symbol's value.
    void deliver(ResultBase& result);

    // The states on the stack as the last shift left them. Reductions since then were made for one
    // lookahead, or by default, and hide what else could have come.
    std::vector<StateId> settled_states() const;
    // The terminals that could come next; none once a repair waits for the rest of the input.
    std::vector<TerminalId> expected() const;

    // For actions.
    Run& run() const { return run_; }
    const Machine& machine() const { return machine_; }
    SlotStack& stack() { return stack_; }
    RepetitionPool& repetitions() { return repetitions_; }
    TreeBuilder& tree() { return tree_; }
    Slot& push_slot(const Slot& header);
    // From `first` to the top, without the empty symbols at its start.
    Span span_from(Slot* first) const;

    // For Control.
    bool has_lookahead() const { return progress_.has_lookahead; }
    void change_lexer_state(StateChange change, Span place);
    void end_recovery() { reports_from_ = 0; }
    void fail_rule() { progress_.rule_failed = true; }

private:
    friend bool read_token(Driver& driver);
    friend void grow_stack(Driver& driver);
    friend bool make_value(Driver& driver, void* to, const Hit& token);
    friend Slot* push_empty(Driver& driver, Code row);

    struct Deleter {
        void operator()(Forks* forks) const;
        void operator()(SecondPass* pass) const;
    };

    // A slot of the settled stack that an empty rule has since written over.
    struct Overwritten {
        std::size_t index;
        Slot header;
    };

    // driver_loop.cpp
    Stop advance();
    template <class Moves>
    [[gnu::always_inline]] inline Stop advance_with(Moves moves, const Mover& start);

    // driver.cpp
    bool read_token();
    std::size_t tokens_taken() const;
    void grow_stack();
    bool make_value(void* to, const Hit& token);
    Slot* push_empty(Code row);
    Slot settled_slot(std::size_t index) const;
    void trace(Step::Kind kind, SymbolId symbol, Span span, StateId state, RuleId rule = {}) const;

    // recovery.cpp
    void start_recovery(Stop cause);
    Status recover();
    bool shift_error(Span lost);

    // glr/forks.cpp
    Stop advance_with_forks();
    bool is_at_fork() const;
    StateId state_at(std::size_t index) const;
    void fork();
    void shift_forked(const NodeData& token);
    void join(std::uint32_t top);
    void join_any();

    // repair/second_pass.cpp
    void start_repair();
    Status repair();
    void deliver_repaired(ResultBase& result);

    Run& run_;
    const Machine& machine_;
    const Program& program_;
    const char* text_;
    TokenStream& tokens_;
    std::size_t tokens_offered_ = 0;  // in all windows so far
    std::size_t ends_read_ = 0;
    RepetitionPool repetitions_;
    TreeBuilder tree_;
    std::array<std::byte, 2048> stack_start_;
    SlotStack stack_;

    StateId initial_state_;
    DriverState progress_;
    StateId pending_state_ = initial_state_;  // the state, while the code is a reduction
    Status status_ = Status::needs_token;

    std::pmr::vector<Overwritten> overwritten_;
    std::size_t overwritten_at_ = 0;  // the count of tokens taken for which `overwritten_` holds

    // Counts of tokens taken.
    std::optional<std::size_t> last_error_at_;
    std::size_t reports_from_ = 0;
    // While a recovery is under way: the text that the `error` token stands for so far.
    std::optional<Span> lost_;
    bool must_discard_ = false;

    std::unique_ptr<Forks, Deleter> forks_;  // made at the first fork
    bool is_forked_ = false;

    bool repairs_ = run_.options().repair;
    std::unique_ptr<SecondPass, Deleter> second_pass_;  // made at the first error
    std::optional<Hit> invented_;                       // comes before the next token
};

}  // namespace plyx::detail
