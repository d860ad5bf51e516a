// Where a parser's tokens come from: the language's lexer, the caller, or a filter around either.
#pragma once

#include <cstddef>

#include "model/language/lexicon.hpp"
#include "plyx/detail/fast_path.hpp"
#include "plyx/detail/token_match.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

struct LexerCheckpoint;
class RewindableSource;

// A Bison grammar may name the end token in its rules, so the parser can read it repeatedly. This
// limit stops a grammar that would do so for ever.
constexpr std::size_t max_end_tokens = 10'000;

// The questions that a token source may ask of its parser, as `%contextual` does.
class TokenReader {
public:
    TokenReader() = default;
    TokenReader(const TokenReader&) = delete;
    TokenReader& operator=(const TokenReader&) = delete;

    // Whether this terminal, starting at `offset`, could come after the last token that was
    // shifted. The answer is exact.
    virtual bool can_take(TerminalId terminal, std::size_t offset) = 0;
    // Whether error recovery is discarding tokens, so that the parser has no state to choose by.
    virtual bool is_recovering() const { return false; }

protected:
    ~TokenReader() = default;
};

class TokenSource {
public:
    TokenSource() = default;
    TokenSource(const TokenSource&) = delete;
    TokenSource& operator=(const TokenSource&) = delete;

    // Puts the next token in `token`, which is `$end` at the end of the input. Returns false if
    // there is none yet.
    //
    // The source may turn on the fast path, which lets the caller scan the plain tokens that follow
    // by itself. The next call must then pass in `token` the match at which those scans stopped.
    virtual bool next(TokenMatch& token, FastPath& fast_path) = 0;

    // Names the parser that chooses among tokens. It must outlive all calls of `next`.
    virtual void serve(TokenReader& /*reader*/) {}
    // The parser cannot shift `token`. Returns true if the parser scanned it on the fast path and
    // `%contextual` may choose another rule there; the parser then asks `next` from its start.
    virtual bool must_rescan(const TokenMatch& /*token*/) const { return false; }
    // `%after` needs the terminal of the token before the next one, which the caller may have
    // scanned on the fast path. In such a language, the caller passes it here before it asks for
    // another token.
    virtual void note_previous(TerminalId /*terminal*/) {}
    // Switches the lexer's state for the tokens that the caller has not read yet, and updates the
    // fast path.
    virtual void change_state(StateChange change, Span place, FastPath& fast_path) = 0;
    // Called once `$end` has been read. Reports a pushed state that is still open, and says if so.
    virtual bool report_open_state() = 0;
    // Returns the source of the next token, for a parser that wants to look ahead. Returns null if
    // that source cannot rewind, or if its next token is not the one that the parser will get.
    virtual RewindableSource* rewindable() { return nullptr; }

protected:
    ~TokenSource() = default;
};

// A source that can go back, and give its tokens again.
class RewindableSource : public TokenSource {
public:
    RewindableSource* rewindable() final { return this; }

    // The checkpoint does not cover tokens that the parser has scanned on the fast path.
    virtual void save(LexerCheckpoint& to) = 0;
    virtual void restore(const LexerCheckpoint& checkpoint) = 0;
    // Promises that no checkpoint before the present place will be restored.
    virtual void forget_history() = 0;
    // Promises that none of the checkpoints so far will be restored.
    virtual void forget_checkpoints() {}
    // From now on, `next` also gives two kinds of text that it otherwise skips, so that there are
    // checkpoints around them: each illegal character, as the terminal `error`, and each dropped
    // match that switches the lexer's state, as `TokenMatch::dropped`.
    virtual void show_skipped_text() {}

protected:
    ~RewindableSource() = default;
};

inline TokenMatch match_of(TerminalId terminal, Span span) {
    return {terminal.index, span.begin, span.end};
}

inline TerminalId terminal_of(const TokenMatch& token) {
    return TerminalId(token.outcome & ~TokenMatch::invented);
}

}  // namespace plyx::detail
