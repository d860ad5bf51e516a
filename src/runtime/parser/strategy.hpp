// The ways to drive a parse. `Deterministic` leaves everything to the LR driver. Each of the others
// wraps an inner strategy, and takes over where that stops: GLR at a conflict, and recovery or
// repair at a syntax error.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/input/token_source.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/parser/simulator.hpp"

namespace plyx::detail {

class Strategy : public TokenReader {
public:
    virtual ~Strategy() = default;

    // Parses as far as it can. After `needs_token`, it can be called again.
    virtual Stop advance() = 0;
    // Restarts the driver's simulator, and returns the stacks as the last shift left them.
    virtual Simulator::Stack stacks() = 0;
    // The place of the token that was shifted last.
    virtual Span last_token() const = 0;
    // If the parse has several stacks, keeps one of them. Returns false if the parse must give up.
    virtual bool keep_one_stack() { return true; }
    // Where the parse has several stacks, pops them until some can shift `error`, and shifts it.
    // `lost` grows by the text that is popped. Returns false if the caller must still do that on
    // the driver's stack.
    virtual bool shift_error_in_fork(Span& /*lost*/) { return false; }
};

// Lists the terminals that could come at `offset`, except those that lead only to `-> fail`.
std::vector<TerminalId> expected_terminals(Strategy& parser, Driver& driver, std::size_t offset);

class Deterministic final : public Strategy {
public:
    explicit Deterministic(Driver& driver) : driver_(driver) {}

    Stop advance() override { return driver_.advance(); }
    bool can_take(TerminalId terminal, std::size_t offset) override {
        return driver_.can_shift(driver_.lookahead_at(terminal, offset));
    }
    Simulator::Stack stacks() override { return driver_.simulator().start(); }
    Span last_token() const override {
        const Slot& slot = driver_.shifted_slot(driver_.shifted_depth());
        return {slot.begin, slot.end};
    }

private:
    Driver& driver_;
};

}  // namespace plyx::detail
