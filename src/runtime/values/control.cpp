// What an action can ask of the driver.
#include "plyx/action.hpp"
#include "plyx/detail/erase.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/tree/comments.hpp"

namespace plyx {
namespace {

using detail::Driver;
using detail::StateChange;

void switch_lexer(Driver& driver, StateChange::Kind kind, std::string_view name, Span rule) {
    const detail::Vocabulary& vocabulary = driver.context().vocabulary();
    driver.change_lexer_state({kind, vocabulary.names.lexer_state(name, vocabulary.place)}, rule);
}

}  // namespace

void detail::destroy_values(Frame& frame, Slot* first) {
    Driver::of(frame).slots().destroy_values(first);
}

const char* detail::find_earlier_text(Frame& frame, const Slot& terminal) {
    return Driver::of(frame).context().text({terminal.begin, terminal.end}).data();
}

void* detail::env_of(Frame& frame) {
    return Driver::of(frame).context().env();
}

Span detail::span_from(Frame& frame, const Slot* first) {
    return {first->begin, frame.stack.top->end};
}

Comments detail::comments_from(Frame& frame, const Slot* first) {
    return comments_before(Driver::of(frame).context(), first->begin);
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
    detail::require_within(place, driver.context().text());
    driver.context().report(place, "user", std::move(message));
    driver.fail_rule();
}

}  // namespace plyx
