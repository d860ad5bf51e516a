// A place in the input at which tokens can be read, deleted and inserted, as if the text itself had
// been edited: an inserted quote opens a string, and a deleted bracket no longer joins lines.
//
// The search for a repair and the real parse both go through a cursor, so the parse gets exactly
// the tokens that the search has seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/token_source.hpp"
#include "runtime/lexer/checkpoint.hpp"
#include "runtime/repair/insertions.hpp"

namespace plyx::detail {

// Whether `$end` ends the input, or only the part before an editor's caret, where anything may
// still be open.
enum class Extent { whole, prefix };

class TokenCursor {
public:
    // Under `%indent`, an edit of an INDENT also decides the fate of its DEDENT.
    enum class Block : std::uint8_t {
        written,
        flattened,  // Its INDENT was deleted, so its DEDENT is dropped.
        invented,   // Its INDENT was inserted, so it gets a DEDENT after its first line.
    };
    enum class LastToken : std::uint8_t { line_end, indent, dedent, other };

    // The empty tokens that the lexer has made at the end of the input, such as a final NEWLINE. If
    // a repair inserts a token after them, its edit must write their text too, and their changes of
    // the lexer's state then apply.
    struct Unwritten {
        std::vector<TerminalId> terminals = {};
        StateStack::Saved states_before = {};

        friend bool operator==(const Unwritten&, const Unwritten&) = default;
    };

    struct Position {
        LexerCheckpoint lexer = {};
        std::vector<Block> blocks = {};
        LastToken last = LastToken::line_end;
        Unwritten unwritten = {};

        friend bool operator==(const Position&, const Position&) = default;
    };

    TokenCursor(ParseContext& context, const Matcher& matcher, RewindableSource& source,
                Extent extent);

    // Each step first peeks at a token, and then does one of the four things below with it.
    //
    // `token` and `fast_path` are as in `TokenSource::next`, and so is the result.
    bool peek(TokenMatch& token, FastPath& fast_path);
    // The same, for a caller that has no fast path.
    bool peek();
    const TokenMatch& peeked() const { return peeked_; }
    // The position before the peeked token.
    const Position& position() const { return before_; }

    void read();
    void remove();
    // Inserts before the peeked token, and returns the offset at which the new text stands.
    std::size_t insert(const Insertion& insertion);
    void put_back();

    // The next three functions say whether an edit of the text could have the effect of `read`,
    // `remove` or `insert` on the peeked token.
    bool can_read() const;
    bool can_remove() const;
    bool can_insert(const Insertion& insertion);
    // The lexer states in which inserted text would be read.
    StateStack::Saved states_for_insertion();
    // At the end of the input, returns the pushed lexer state that `%eof` does not close, if any.
    std::optional<StateStack::Saved> unclosed_state() const { return unclosed_; }
    bool is_illegal() const { return peeked_.outcome == error_terminal.index; }
    bool is_at_end() const { return peeked_.outcome == end_terminal.index; }

    // The position between two steps.
    void save(Position& to);
    void go_to(const Position& position);

    Extent extent() const { return extent_; }
    const InsertionTable& insertions(LexerStateId state);
    // The lexer's state at present.
    LexerStateId state();

private:
    bool is(TerminalId IndentTerminals::*kind, std::optional<TerminalId> terminal) const;
    bool closes_invented_block() const;
    bool starts_line() const { return before_.lexer.indenter && last_ != LastToken::other; }
    void note(std::optional<TerminalId> terminal, Block opened);
    void step_back(bool keeps_gap);
    void return_value();
    void find_unclosed_state();

    ParseContext& context_;
    const Matcher& matcher_;
    RewindableSource& source_;
    const Extent extent_;
    // Whether only token rules switch the lexer's state, so that its changes can be foreseen.
    const bool knows_states_;
    IdVector<LexerStateId, std::optional<InsertionTable>> insertions_;

    std::vector<Block> blocks_;
    LastToken last_ = LastToken::line_end;
    Unwritten unwritten_;

    Position before_;
    TokenMatch peeked_{TokenMatch::none, 0, 0};
    std::optional<StateStack::Saved> unclosed_;
    std::size_t trivia_before_ = 0;
    LexerCheckpoint scratch_;

    // A callback runs once, so the value of a token that is put back waits here. The two members
    // after it identify that token, by the lexer's checkpoint at its end.
    Box put_back_value_;
    std::size_t value_offset_ = 0;
    std::optional<std::size_t> value_fed_tokens_;
};

}  // namespace plyx::detail
