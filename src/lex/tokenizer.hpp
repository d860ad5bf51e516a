// Turns matches into tokens: runs the callbacks, and keeps the lexer's state and the indentation.
// Nothing with an effect happens ahead of its reader, so a switch of state costs nothing and is
// never late.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "input/run.hpp"
#include "input/token_source.hpp"
#include "lex/illegal_text.hpp"
#include "lex/indenter.hpp"
#include "lex/patience.hpp"
#include "lex/rival_choice.hpp"
#include "lex/state_stack.hpp"
#include "lex/token_queue.hpp"
#include "scan/lanes.hpp"
#include "scan/token_walk.hpp"

namespace plyx::detail {

class Tokenizer;

// A token while its rule and its callback decide what it is to be.
struct Draft {
    Tokenizer& tokenizer;
    Span span;
    std::optional<TerminalId> terminal = {};
    std::optional<TokenRuleId> rule = {};  // none in `on_error` and `on_eof`
    const Callback* callback = nullptr;
    bool dropped = false;  // by `discard` or `fail`
    bool has_failed = false;
    std::vector<TerminalId> inserted = {};         // before it
    std::vector<std::optional<Span>> groups = {};  // found when first asked for
    std::size_t match_end = span.end;              // which `resize` does not move
};

class Tokenizer final : public TokenSource {
public:
    Tokenizer(Run& run, const Matcher& matcher);

    bool next(Hit& token, Lease& lease) override;
    void serve(TokenReader& reader) override;
    bool must_rescan(const Hit& token) override;
    void change_state(StateChange change, Span place, Lease& lease) override;
    bool report_open_state() override { return states_.report_open(run_); }
    std::vector<std::uint32_t> readings(const Hit& token) override;
    void bookmark(std::size_t offset) override;
    bool can_rewind() const override { return bookmark_ != nullptr && !has_called_back_; }
    void rewind() override;
    void amend(std::span<const Amendment> tokens) override { states_.amend(tokens, run_); }
    bool can_splice() const override;
    void try_splice(const Splice& change, TokenTaker& parser) override;
    void splice(const Splice& change) override;
    void note_error() override;

    // For a text that is still being typed from that offset on: a token there is no sign that a
    // bracket lacks its partner.
    void distrust_from(std::size_t offset) { trusted_until_ = offset; }

    // For a stream whose text has grown or ended. Returns whether there may be a token now.
    bool follow_text();
    // For when it has no token yet, and the text is about to move. `draft_from` is the start of the
    // token whose callback is running.
    void add_needs(TextNeeds& needs, std::optional<std::size_t> draft_from);
    // Makes a stream's text grow or end, and leaves views from that offset on valid. False if no
    // bytes are at hand.
    std::function<bool(std::size_t)> bring_more;

    // For callbacks.
    Run& run() const { return run_; }
    const Matcher& matcher() const { return matcher_; }
    Subject subject() const { return walk_.subject(); }
    StateStack& states() { return states_; }
    // With no parser, anything can come.
    bool expects(TerminalId terminal) { return reader_ == nullptr || reader_->can_take(terminal); }
    // Returns once a stream's text reaches `offset`, or has ended. If those bytes are not at hand,
    // it leaves the callback by an exception, to run it again when they are.
    void await(const Draft& draft, std::size_t offset);
    // Throws PastLimit if that is too much text for one token of a stream.
    void check_token_size(std::size_t begin, std::size_t reach);

private:
    struct Bookmark;

    // The start of a line whose first token has had to be made before its INDENT or DEDENT.
    struct LineStart {
        std::size_t offset;
        std::size_t tokens_before;  // in the queue
        Indenter::Line line;
    };

    // Leaves a callback.
    struct Interruption {};

    bool make_tokens(Hit& found);
    void wait_at(std::size_t offset);
    [[noreturn]] void interrupt(const Draft& draft, std::size_t offset);
    std::size_t quick_limit_from(std::size_t offset) const {
        return std::min(quick_limit_, offset + longest_scan_);
    }
    void decide(Hit& found);
    void take(Hit& found);
    bool is_contested(const Hit& found) const;
    bool starts_line_first(const Hit& found);
    [[gnu::always_inline]] inline void take_match(const Hit& found, const Special& special);
    void take_illegal(std::size_t offset);
    bool closes_state(std::size_t offset);
    std::optional<TerminalId> find_closer();
    bool follows_unclosed_bracket(const Hit& token);
    void add_deletion(Span illegal);
    void take_end();
    bool follow_end_rule();
    [[gnu::always_inline]] inline bool run_callback(Draft& draft, const Callback& callback);
    void count_stall(const Draft& draft);
    [[gnu::always_inline]] inline void finish(const Draft& draft);
    [[gnu::always_inline]] inline void give(const Hit& token);
    void give_to_indenter(const Hit& token);
    [[gnu::always_inline]] inline void lend(const Hit& token, Lease& lease);

    Run& run_;
    const Matcher& matcher_;
    const TokenSemantics& code_;
    std::size_t quick_limit_;
    std::size_t longest_scan_;
    TokenWalk walk_;
    Lanes lanes_{matcher_};
    std::optional<IllegalText> illegal_{std::in_place, run_, walk_};  // never empty
    TokenReader* reader_ = nullptr;
    std::optional<RivalChoice> choice_;  // under `%contextual`, if there is a reader

    std::size_t offset_ = 0;  // where the next scan starts, unless that is lent
    StateStack states_;
    std::optional<Indenter> indenter_;
    TokenQueue made_;
    bool at_end_ = false;
    bool has_end_rules_left_ = true;
    bool is_lent_ = false;

    // Of the reader's own last scan: where a token starts that is known to be right, and the state
    // that it ran in, if an action has switched that since.
    std::optional<std::size_t> checked_at_;
    std::optional<LexerStateId> scanned_in_;
    std::optional<LexerStateId> rescan_in_;

    // Of the match in hand.
    LexerStateId matched_in_;
    std::size_t changes_before_ = 0;
    std::optional<LineStart> line_start_;

    std::shared_ptr<const Bookmark> bookmark_;
    bool has_called_back_ = false;
    std::size_t trusted_until_ = SIZE_MAX;

    // Of a stream: the match in hand has been given up, until the text reaches `awaited_`.
    bool is_waiting_ = false;
    std::size_t awaited_ = 0;
    Patience patience_;

    std::size_t stalled_at_ = 0;
    std::size_t stalled_callbacks_ = 0;
};

}  // namespace plyx::detail
