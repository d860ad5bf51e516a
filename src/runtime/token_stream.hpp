// Where the parser's tokens come from: a window of ready ones, refilled when it runs out.
#pragma once

#include "language/lexicon.hpp"
#include "plyx/detail/mover.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

class TokenStream : public Window {
public:
    TokenStream() = default;
    TokenStream(const TokenStream&) = delete;
    TokenStream& operator=(const TokenStream&) = delete;
    virtual ~TokenStream() = default;

    // Gives the empty window at least one token, which at the end of the input is `$end`. False if
    // there is none yet. Making the tokens of a window has no effect that a user could see, but for
    // one callback before the first.
    virtual bool refill() = 0;

    // Switches the lexer's state from `first_unread` on, which may shorten the window.
    virtual void change_state(StateChange change, Span place, const Hit* first_unread) = 0;

    // Called once `$end` has been read. Reports a pushed state that is still open, and says if so.
    virtual bool report_open_state() = 0;
};

inline Span span_of(const Hit& hit) {
    return {hit.begin, hit.end};
}

inline Hit hit_of(TerminalId terminal, Span span) {
    return {terminal.index, static_cast<std::uint32_t>(span.begin),
            static_cast<std::uint32_t>(span.end)};
}

}  // namespace plyx::detail
