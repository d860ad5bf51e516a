// Turns the matcher's hits into tokens: runs the callbacks, and keeps the lexer's state.
#pragma once

#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/match_cursor.hpp"
#include "runtime/run.hpp"
#include "runtime/token_stream.hpp"

namespace plyx::detail {

class Scanner;

// A token while its rule and its callback decide what it is to be.
struct Draft {
    Scanner& scanner;
    Span span;
    std::optional<TerminalId> terminal = {};
    std::optional<TokenRuleId> rule = {};  // none in `on_error` and `on_eof`
    const Callback* callback = nullptr;
    bool dropped = false;                          // by `discard` or `fail`
    std::vector<std::optional<Span>> groups = {};  // found when first asked for
    std::size_t match_end = span.end;              // which `resize` does not move
};

class Scanner final : public TokenStream {
public:
    explicit Scanner(Run& run);

    bool refill() override;
    void change_state(StateChange change, Span place, const Hit* first_unread) override;
    bool report_open_state() override;

    Run& run() const { return run_; }
    MatchCursor& cursor() { return cursor_; }
    LexerStateId state() const { return state_; }
    // The state in which the window's tokens were matched.
    LexerStateId window_state() const { return window_state_; }

    // For callbacks.
    void apply(StateChange change, Span place);
    void insert(TerminalId terminal, std::size_t offset);

private:
    struct Pushed {
        LexerStateId return_to;
        Span place;
    };

    void take_special(const Hit& hit);
    void take_match(Draft draft);
    void take_illegal(std::size_t offset);
    void take_end();
    void run_callback(Draft& draft, const Callback& callback);
    void finish(const Draft& draft);
    void report_illegal(Span character);
    bool report_unclosed(Span character);

    Run& run_;
    const Machine& machine_;
    MatchCursor cursor_;
    std::uint32_t offset_ = 0;  // where the next scan starts
    LexerStateId state_ = initial_lexer_state;
    LexerStateId window_state_ = initial_lexer_state;
    std::pmr::vector<Pushed> pushed_;

    std::optional<Hit> special_;  // follows the window
    bool window_ran_ahead_ = false;
    std::pmr::vector<Hit> made_;  // the window, after a special hit
    bool at_end_ = false;

    std::size_t callbacks_without_progress_ = 0;
    std::optional<std::size_t> illegal_until_;
    std::size_t unclosed_until_ = 0;
};

// Throws a GrammarError at `user` if there is no such state.
LexerStateId find_lexer_state(const Lexicon& lexicon, std::string_view name, const Place& user);

}  // namespace plyx::detail
