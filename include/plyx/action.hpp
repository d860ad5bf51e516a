// The parameter types to which an action's signature gives a meaning.
#pragma once

#include <string>
#include <string_view>

#include "plyx/detail/access.hpp"
#include "plyx/detail/slot.hpp"
#include "plyx/span.hpp"

namespace plyx {

// Accepts any symbol, and drops its value.
struct Skip {};

// A symbol's value with its place.
template <class T>
struct Located {
    T value;
    Span span;
};

// Points at `Options::env`, or at an `Env` that is default-constructed for the parse.
template <class Env>
class Context {
public:
    explicit Context(Env& env) : env_(&env) {}

    Env& operator*() const { return *env_; }
    Env* operator->() const { return env_; }

private:
    Env* env_;
};

// Lets an action steer the lexer and the recovery from errors. Valid during the action.
class Control {
public:
    // These switch the lexer's state, from the first token that the parser has not yet read.
    void begin(std::string_view state);
    void push(std::string_view state);
    void pop();
    // Whether the parser has read the token after this rule.
    bool has_lookahead() const;

    // Ends a recovery, so that the next error is reported however soon it comes.
    void errok();
    // Reports an error at the rule, or at `place`. When the action returns, its value is dropped
    // and the parser recovers as from a syntax error.
    void fail(std::string message) { fail(rule_, std::move(message)); }
    void fail(Span place, std::string message);

private:
    friend struct detail::Access;
    Control(detail::Frame& frame, Span rule) : frame_(&frame), rule_(rule) {}

    detail::Frame* frame_;
    Span rule_;
};

}  // namespace plyx
