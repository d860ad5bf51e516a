// Where a parser's tokens come from: the language's lexer, the caller, or a strategy between them.
#pragma once

#include <cstddef>

#include "language/lexicon.hpp"
#include "plyx/detail/hit.hpp"
#include "plyx/detail/lease.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

// A Bison grammar may name the end token in its rules, and then it comes again, but not for ever.
constexpr std::size_t max_end_tokens = 10'000;

class TokenSource {
public:
    TokenSource() = default;
    TokenSource(const TokenSource&) = delete;
    TokenSource& operator=(const TokenSource&) = delete;

    // Puts the next token in `token`, which at the end of the input is `$end`. False if there is
    // none yet. It may give the caller a lease on the text after the token; the next call must then
    // bring in `token` what the caller's own scans stopped at. A lease's text is the run's.
    virtual bool next(Hit& token, Lease& lease) = 0;

    // Switches the lexer's state for all that the caller has not read, and with it the lease.
    virtual void change_state(StateChange change, Span place, Lease& lease) = 0;

    // Called once `$end` has been read. Reports a pushed state that is still open, and says if so.
    virtual bool report_open_state() = 0;

protected:
    ~TokenSource() = default;
};

inline Hit hit_of(TerminalId terminal, Span span) {
    return {terminal.index, span.begin, span.end};
}

inline TerminalId terminal_of(const Hit& token) {
    return TerminalId(token.outcome & ~Hit::invented);
}

}  // namespace plyx::detail
