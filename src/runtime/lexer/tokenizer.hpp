// Turns the scanner's matches into the tokens that a parser gets. It runs the callbacks, and keeps
// the lexer's state and the indentation.
//
// Most tokens need none of that. So with each token it turns on the fast path: the parser scans the
// following text by itself, with the scanner of table_scan.hpp. On `x = "a"`, if the quote pushes a
// lexer state, the parser scans `x` and `=` alone. It stops at the quote, and passes that match to
// `next`, which pushes the state and turns the fast path on again.
//
// No callback runs and no state changes before the parser asks for the token. So when an action
// switches the lexer's state, nothing has to be undone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/token_source.hpp"
#include "runtime/lexer/callback_log.hpp"
#include "runtime/lexer/checkpoint.hpp"
#include "runtime/lexer/contextual_choice.hpp"
#include "runtime/lexer/illegal_text.hpp"
#include "runtime/lexer/indenter.hpp"
#include "runtime/lexer/retry_backoff.hpp"
#include "runtime/lexer/state_stack.hpp"
#include "runtime/lexer/token_queue.hpp"
#include "runtime/scanner/general_scanner.hpp"

namespace plyx::detail {

class Tokenizer;

// A token that its rule and its callback can still change. A callback sees it as a Lexeme.
struct PendingToken {
    Tokenizer& tokenizer;
    Span span;  // it starts before the match if earlier matches asked for `more`
    std::optional<TerminalId> terminal = {};
    std::optional<TokenRuleId> rule = {};  // none in `on_error` and `on_eof`
    const Callback* callback = nullptr;
    bool dropped = false;  // by `discard` or `fail`
    bool has_failed = false;
    bool wants_more = false;
    std::vector<TerminalId> inserted = {};         // the tokens to emit before this one
    std::vector<std::optional<Span>> groups = {};  // found when first asked for
    Span match = span;  // what the pattern has matched, which `resize` does not change
    CallbackLog::Result* result = nullptr;  // set while a callback runs whose effects are logged
};

class Tokenizer final : public RewindableSource {
public:
    Tokenizer(ParseContext& context, const Matcher& matcher);

    bool next(TokenMatch& token, FastPath& fast_path) override;
    void serve(TokenReader& reader) override;
    bool must_rescan(const TokenMatch& token) const override;
    void note_previous(TerminalId terminal) override {
        if (is_fast_path_on_) previous_ = terminal;
    }
    void change_state(StateChange change, Span place, FastPath& fast_path) override;
    bool report_open_state() override { return states_.report_open(context_); }
    void save(LexerCheckpoint& to) override;
    void restore(const LexerCheckpoint& checkpoint) override;
    void forget_history() override;
    void forget_checkpoints() override { has_checkpoints_ = false; }
    void show_skipped_text() override { shows_skipped_text_ = true; }

    // --- Streams

    // Call it when the text has grown or ended. Returns whether there may be a token now.
    bool follow_text();
    // Names the text that the stream must keep when it next discards some. `pending_from` is the
    // start of the token whose callback is running, if one is.
    void mark_live_text(LiveText& live, std::optional<std::size_t> pending_from);
    // The stream sets this to a function that reads more text, and keeps views of the text from the
    // given offset on valid. It returns false if no bytes are available.
    std::function<bool(std::size_t)> bring_more;

    // --- What a Lexeme does for a callback

    ParseContext& context() const { return context_; }
    const Matcher& matcher() const { return matcher_; }
    Subject subject() const { return scanner_.subject(); }
    const StateStack& states() const { return states_; }
    void switch_state(PendingToken& pending, StateChange change);
    void fail(PendingToken& pending, std::string message);
    // Whether the parser could take the terminal next. It is always true if there is no parser.
    bool expects(TerminalId terminal, std::size_t offset) {
        return reader_ == nullptr || reader_->can_take(terminal, offset);
    }
    // Returns once a stream's text reaches `offset`, or has ended. If those bytes are not at hand,
    // it leaves the callback by an exception, to run it again when they are.
    void await(const PendingToken& pending, std::size_t offset);
    // Throws PastLimit if the text from `begin` to `reach` is longer than `max_token_size`.
    void check_token_size(std::size_t begin, std::size_t reach);

private:
    // Records the start of a line whose first token was scanned before the parser had read the
    // line's INDENT or DEDENTs. If an action on those switches the lexer's state, that token is
    // scanned again from here.
    struct LineStart {
        std::size_t offset;
        std::size_t tokens_before;  // in the queue
        Indenter::Line line;
    };

    // Thrown through a callback that has asked for text which a stream has not brought.
    struct Interruption {};

    bool make_tokens(TokenMatch& found);
    void wait_at(std::size_t offset);
    [[noreturn]] void interrupt(const PendingToken& pending, std::size_t offset);
    std::size_t fast_scan_limit_from(std::size_t offset) const {
        return std::min(fast_scan_limit_, offset + longest_scan_);
    }
    bool is_dropped_here(TerminalId terminal) const {
        return tracks_previous_ && matcher_.lexicon.drops(terminal, previous_);
    }
    void scan(TokenMatch& found);
    void dispatch(TokenMatch& found);
    bool is_dropped_line_break(const TokenMatch& found) const;
    bool needs_choice(const TokenMatch& found) const;
    void choose(TokenMatch& found);
    bool take_rest_of_split_token(std::size_t offset);
    void hide_line_breaks(Span dropped);
    bool starts_line_first(const TokenMatch& found);
    [[gnu::always_inline]] inline void take_match(const TokenMatch& found, const Special& special);
    void take_illegal(std::size_t offset);
    void take_end();
    void skip_unfinished_token();
    void skip_reported(Span text);
    void finish_failed(const PendingToken& pending, const std::string& message);
    bool follow_end_rule();
    [[gnu::always_inline]] inline bool run_callback(PendingToken& pending,
                                                    const Callback& callback);
    [[gnu::always_inline]] inline bool invoke(PendingToken& pending, const Callback& callback);
    bool run_logged(PendingToken& pending, const Callback& callback);
    void replay(PendingToken& pending, CallbackLog::Entry& entry);
    void count_stall(const PendingToken& pending);
    [[gnu::always_inline]] inline void finish(const PendingToken& pending);
    [[gnu::always_inline]] inline void give(const TokenMatch& token);
    void give_to_indenter(const TokenMatch& token);
    [[gnu::always_inline]] inline void update_fast_path(const TokenMatch& token,
                                                        FastPath& fast_path);

    ParseContext& context_;
    const Matcher& matcher_;
    const TokenSemantics& semantics_;
    std::size_t fast_scan_limit_;
    std::size_t longest_scan_;
    GeneralScanner scanner_;
    IllegalText illegal_{context_, scanner_};
    TokenReader* reader_ = nullptr;
    std::optional<ContextualChoice> choice_;  // under `%contextual`, if there is a reader

    std::size_t offset_;  // where the next scan starts, unless the fast path is on
    StateStack states_;
    std::optional<Indenter> indenter_;
    TokenQueue ready_;  // made, and not yet read
    // Where the next token starts, after matches that asked for `more`. They end at `offset_`.
    std::optional<std::size_t> more_from_;
    // Only `%after` needs the terminal of the last token.
    const bool tracks_previous_ = !matcher_.lexicon.kept_after.empty();
    TerminalId previous_ = end_terminal;
    bool at_end_ = false;
    bool has_end_rules_left_ = true;
    bool is_fast_path_on_ = false;

    // The lexer state in which the current match was found, and the count of switches before it.
    LexerStateId matched_in_;
    std::size_t changes_before_ = 0;
    std::uint64_t states_before_ = 0;  // the identity of `states_` where the current token began
    std::optional<LineStart> line_start_;

    std::optional<CallbackLog> log_;  // kept from the first checkpoint on
    bool has_checkpoints_ = false;    // that may still be restored
    bool shows_skipped_text_ = false;

    // True if the current match needs more of a stream. It is tried again once the text reaches
    // `awaited_`.
    bool is_waiting_ = false;
    std::size_t awaited_ = 0;
    RetryBackoff backoff_;

    // How many callbacks in a row have taken no text, and at which offset.
    std::size_t stalled_at_ = 0;
    std::size_t stalled_callbacks_ = 0;
};

}  // namespace plyx::detail
