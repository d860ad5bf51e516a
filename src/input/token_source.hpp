// Where a parser's tokens come from: the language's lexer, the caller, or a strategy between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "language/lexicon.hpp"
#include "plyx/detail/hit.hpp"
#include "plyx/detail/lease.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

// A Bison grammar may name the end token in its rules, and then it comes again, but not for ever.
constexpr std::size_t max_end_tokens = 10'000;

// What a source may ask of the parser that reads it.
class TokenReader {
public:
    TokenReader() = default;
    TokenReader(const TokenReader&) = delete;
    TokenReader& operator=(const TokenReader&) = delete;

    // Whether this terminal could come after the last token that was taken. It is exact.
    virtual bool can_take(TerminalId terminal) = 0;
    // Whether an error has left it with no place in the grammar from which to choose a token.
    virtual bool is_lost() const { return false; }

protected:
    ~TokenReader() = default;
};

// One token of a stretch that has been repaired. It may be invented.
struct Amendment {
    Hit token;
    bool is_deleted = false;
};

// A change to the text that has been read: one token or none, in place of one or none.
struct Splice {
    Span replaced;
    std::optional<TerminalId> inserted = {};
};

class TokenTaker : public TokenReader {
public:
    // False if it wants no more.
    virtual bool take(const Hit& token) = 0;

protected:
    ~TokenTaker() = default;
};

class TokenSource {
public:
    TokenSource() = default;
    TokenSource(const TokenSource&) = delete;
    TokenSource& operator=(const TokenSource&) = delete;

    // Puts the next token in `token`, which at the end of the input is `$end`. False if there is
    // none yet. It may give the caller a lease on the text after the token; the next call must then
    // bring in `token` what the caller's own scans stopped at. A lease's text is the run's.
    virtual bool next(Hit& token, Lease& lease) = 0;

    // The reader must outlive all calls of `next`.
    virtual void serve(TokenReader& /*reader*/) {}
    // Whether the caller's own scan has found this token, and a rival may have to replace it. The
    // caller then asks for the next token from its start.
    virtual bool must_rescan(const Hit& /*token*/) { return false; }

    // Switches the lexer's state for all that the caller has not read, and with it the lease.
    virtual void change_state(StateChange change, Span place, Lease& lease) = 0;

    // Called once `$end` has been read. Reports a pushed state that is still open, and says if so.
    virtual bool report_open_state() = 0;

    // --- For a repair, which must look at tokens before the parser can choose or steer them
    // Under `%contextual`: the outcomes among which a parser chooses for the text of the last
    // token, best first. None if there is no choice, or if it would have an effect.
    virtual std::vector<std::uint32_t> readings(const Hit& /*token*/) { return {}; }
    // Notes the place after the last token, which ends at `offset`. It can go back there until a
    // callback has run, and the errors since then are taken back too.
    virtual void bookmark(std::size_t /*offset*/) {}
    virtual bool can_rewind() const { return false; }
    virtual void rewind() {}
    // Tells it what has become of its last tokens. An invented one switches the lexer's state as a
    // real one would have, and a deleted one does not.
    virtual void amend(std::span<const Amendment> /*tokens*/) {}
    // Whether its tokens switch its state, and it can make the recent ones again with no effect.
    virtual bool can_splice() const { return false; }
    // Shows the tokens that would follow the change, up to the first error of the lexer.
    virtual void try_splice(const Splice& /*change*/, TokenTaker& /*parser*/) {}
    // Makes the change: the next token is the one after it.
    virtual void splice(const Splice& /*change*/) {}
    // Says that the parser has met an error in the tokens that it has been given.
    virtual void note_error() {}

protected:
    ~TokenSource() = default;
};

inline Hit hit_of(TerminalId terminal, Span span) {
    return {terminal.index, span.begin, span.end};
}

// Under repair a source gives one where a line ends in a string or the like. It is an error for
// every parser, and its terminal is the one that would have closed the string. Ask this only of a
// source's tokens: those that a repair inserts bear the same mark.
inline bool is_missing_closer(const Hit& token) {
    return (token.outcome & Hit::invented) != 0;
}

inline TerminalId terminal_of(const Hit& token) {
    return TerminalId(token.outcome & ~(Hit::invented | Hit::has_held_value));
}

}  // namespace plyx::detail
