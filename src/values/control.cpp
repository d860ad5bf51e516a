// What an action can ask of the driver.
#include "parse/driver.hpp"
#include "plyx/action.hpp"

namespace plyx {
namespace {

using detail::Driver;
using detail::StateChange;

void switch_lexer(Driver& driver, StateChange::Kind kind, std::string_view name, Span rule) {
    const detail::Vocabulary& vocabulary = driver.run().vocabulary();
    driver.change_lexer_state({kind, vocabulary.names.lexer_state(name, vocabulary.place)}, rule);
}

}  // namespace

void detail::destroy_values(Frame& frame, Slot* first) {
    Driver::of(frame).slots().destroy_values(first);
}

const char* detail::find_earlier_text(Frame& frame, const Slot& terminal) {
    return Driver::of(frame).run().text({terminal.begin, terminal.end}).data();
}

void* detail::env_of(Frame& frame) {
    return Driver::of(frame).run().env();
}

Span detail::span_from(Frame& frame, const Slot* first) {
    return {first->begin, frame.stack.top->end};
}

void Control::begin(std::string_view state) {
    switch_lexer(Driver::of(*frame_), StateChange::Kind::begin, state, rule_);
}

void Control::push(std::string_view state) {
    switch_lexer(Driver::of(*frame_), StateChange::Kind::push, state, rule_);
}

void Control::pop() {
    Driver::of(*frame_).change_lexer_state({StateChange::Kind::pop}, rule_);
}

bool Control::has_lookahead() const {
    return Driver::of(*frame_).has_lookahead();
}

void Control::errok() {
    Driver::of(*frame_).ends_recovery = true;
}

void Control::fail(Span place, std::string message) {
    Driver& driver = Driver::of(*frame_);
    detail::require_within(place, driver.run().text());
    driver.run().report(place, "user", std::move(message));
    driver.fail_rule();
}

}  // namespace plyx
