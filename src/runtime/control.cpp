// What an action can ask of the driver.
#include "plyx/action.hpp"
#include "runtime/driver.hpp"
#include "runtime/scanner.hpp"
#include "runtime/token_values.hpp"

namespace plyx {
namespace {

void switch_lexer(detail::Driver& driver, detail::StateChange::Kind kind, std::string_view name,
                  Span rule) {
    const detail::Machine& machine = driver.machine();
    driver.change_lexer_state({kind, find_lexer_state(machine.lexicon(), name, machine.place)},
                              rule);
}

}  // namespace

void detail::destroy_values(Driver& driver, Slot* first) {
    driver.stack().destroy_values(first);
}

void* detail::env_of(Driver& driver) {
    return driver.run().env();
}

Span detail::span_from(Driver& driver, Slot* first) {
    return driver.span_from(first);
}

void Control::begin(std::string_view state) {
    switch_lexer(*driver_, detail::StateChange::Kind::begin, state, rule_);
}

void Control::push(std::string_view state) {
    switch_lexer(*driver_, detail::StateChange::Kind::push, state, rule_);
}

void Control::pop() {
    driver_->change_lexer_state({detail::StateChange::Kind::pop}, rule_);
}

bool Control::has_lookahead() const {
    return driver_->has_lookahead();
}

void Control::errok() {
    driver_->end_recovery();
}

void Control::fail(Span place, std::string message) {
    detail::require_within(place, driver_->run().text());
    driver_->run().report(place, "user", std::move(message));
    driver_->fail_rule();
}

}  // namespace plyx
