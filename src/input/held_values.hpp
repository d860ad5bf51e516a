// The values that callbacks gave to tokens which have yet to reach the parser's stack.
#pragma once

#include <deque>

#include "input/token_source.hpp"
#include "plyx/detail/box.hpp"

namespace plyx::detail {

class HeldValues {
public:
    // These move the value out of the box.
    void hold(const Hit& token, Box& value) { fill(held_.emplace_back(), token, value); }
    void hold_first(const Hit& token, Box& value) { fill(held_.emplace_front(), token, value); }

    // Destroys the values of the tokens before this one, and moves its own, if any, to the box.
    void give(const Hit& token, Box& value) {
        while (!held_.empty() && held_.front().token.begin < token.begin) held_.pop_front();
        for (auto held = held_.begin(); held != held_.end() && held->token.begin == token.begin;
             ++held) {
            if (held->value.type() == nullptr || held->token.end != token.end ||
                terminal_of(held->token) != terminal_of(token)) {
                continue;
            }
            return held->value.take(value);
        }
    }

private:
    struct Held {
        Hit token;
        Box value;
    };

    static void fill(Held& held, const Hit& token, Box& value) {
        held.token = token;
        value.take(held.value);
    }

    std::deque<Held> held_;
};

}  // namespace plyx::detail
