// Runs the user's actions for a fork, the stretch of input over which a GLR parser has several
// stacks, once only one stack is left.
//
// While a GLR parser has several stacks, no action may run, since its stack could still die. When
// one stack is left, the LR parser makes that stack's shifts and reductions itself, in their order.
// So the actions see just what they would see without GLR, only later. Bison defers its actions
// too.
//
// An action can fail, and then the parser must recover from that point. But the lexer is already at
// the end of the fork. So this class then becomes the parser's source of tokens, until it has
// replayed the rest of the fork.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>

#include "plyx/detail/box.hpp"
#include "runtime/forest/forest.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

// Returns the span that these symbols cover, or nothing if they are all empty. `stack` is the LR
// parser's stack, to which some leaves of the forest refer.
std::optional<Span> span_of(std::span<const ForestId> symbols, const Forest& forest,
                            const SlotStack& stack);

class DeferredActions final : private TokenSource {
public:
    DeferredActions(Driver& driver, const Forest& forest) : driver_(driver), forest_(forest) {}

    // Call this when the driver's lookahead has been added to the forest. It keeps the value that a
    // callback gave to that token.
    void hold_token_value();
    // Destroys the values that no action has taken.
    void clear_token_values();
    std::size_t bytes() const { return held_bytes_; }

    // Reports the first ambiguous node under these symbols. False if there is none.
    bool report_ambiguity(std::span<const ForestId> symbols);
    // Makes the shifts and reductions of these symbols on the driver, which runs their actions.
    // Leaves from before the fork are on the driver's stack already. Stops early if an action
    // fails, or if a token's value cannot be made.
    std::optional<Stop> run(std::span<const ForestId> symbols);

    // Under `Options::repair`, recovers from a syntax error or a failed action among the replayed
    // tokens. Returns false if the driver has stopped elsewhere, or for another reason.
    bool recover_among_remaining_tokens(Stop stop);

private:
    // A token with its value, which is on the heap because most values are far smaller than a Box.
    class HeldToken {
    public:
        HeldToken(const TokenMatch& held, Box& value);
        HeldToken(const HeldToken&) = delete;
        HeldToken& operator=(const HeldToken&) = delete;
        ~HeldToken();

        void give_value(Box& to);

        const TokenMatch token;

    private:
        struct Free {
            std::size_t alignment;
            void operator()(void* storage) const;
        };

        const ValueType* type_;  // null if there is no value
        std::unique_ptr<void, Free> storage_;
    };

    void take_value(const TokenMatch& token, Box& value);
    void give_tokens_again(const std::optional<TokenMatch>& unshifted, Box& its_value,
                           ForestWalk& rest);

    bool next(TokenMatch& token, FastPath& fast_path) override;
    void change_state(StateChange change, Span place, FastPath& fast_path) override {
        real_source_->change_state(change, place, fast_path);
    }
    bool report_open_state() override { return real_source_->report_open_state(); }

    Driver& driver_;
    const Forest& forest_;
    std::deque<HeldToken> held_;  // the tokens of the forest that have a value, by their start
    std::size_t held_bytes_ = 0;
    std::deque<HeldToken> remaining_;       // the tokens still to be replayed
    TokenSource* real_source_ = nullptr;    // the driver's own source, during a replay
    std::optional<std::size_t> failed_at_;  // the end of the last rule that failed in a replay
};

}  // namespace plyx::detail
