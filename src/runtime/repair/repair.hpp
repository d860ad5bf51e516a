// `Options::repair`: at a syntax error, edits the tokens that follow so that the parse can go on.
//
// Until the first error this is only a filter that hands the lexer's tokens to the parser, one at a
// time and in step with the actions. The parser makes no reduction for a token that it cannot
// shift, so at an error its stack is just as the last good token left it. The search (search.hpp)
// starts from that stack. It tests each candidate by a trial: a parse of the edited tokens on
// states alone, with no actions. Its result is a list of steps such as "insert ')', delete 'x'".
// The filter then carries those out as the parser asks for tokens. No action is ever undone or run
// twice.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "runtime/parser/driver.hpp"
#include "runtime/parser/strategy.hpp"
#include "runtime/recovery/syntax_error.hpp"
#include "runtime/repair/edit_writer.hpp"
#include "runtime/repair/search.hpp"
#include "runtime/repair/token_cursor.hpp"

namespace plyx::detail {

class Repair final : public Strategy, private TokenSource {
public:
    // All the arguments must outlive this object. Throws a GrammarError if there is no way to make
    // a value for a token that a repair may insert. `Extent::prefix` is for completion, which
    // parses only up to the caret: `advance` then returns `needs_token` at the end of that text.
    Repair(Strategy& inner, Driver& driver, RewindableSource& source, const Matcher& matcher,
           SyntaxErrors& errors, Extent extent);

    Stop advance() override;
    // Returns false for every terminal while a search waits for the caller to feed more tokens.
    bool can_take(TerminalId terminal, std::size_t offset) override;
    Simulator::Stack stacks() override { return inner_.stacks(); }
    Span last_token() const override { return inner_.last_token(); }

private:
    // The driver reads its tokens through these.
    bool next(TokenMatch& token, FastPath& fast_path) override;
    bool must_rescan(const TokenMatch& token) const override { return source_.must_rescan(token); }
    void note_previous(TerminalId terminal) override { source_.note_previous(terminal); }
    void change_state(StateChange change, Span place, FastPath& fast_path) override;
    bool report_open_state() override { return source_.report_open_state(); }
    RewindableSource* rewindable() override { return steps_.empty() ? &source_ : nullptr; }

    bool take_step(TokenMatch& token);
    void remove_illegal_text();
    void confirm_last_token();
    void go_back_to_error();
    bool drop_failed_rule();
    std::optional<Stop> repair_error();
    bool has_all_tokens();
    std::optional<FoundRepair> find_repair();
    std::optional<FoundRepair> choose_repair(Trials& trials, Trial start);
    bool pop_symbol();
    // Repairs past `max_errors` are not reported, so a quick one will do.
    bool is_past_max_errors() const { return errors_repaired_ > context_.options().max_errors; }

    void report_error();
    std::optional<std::size_t> report_unclosed_state(const TokenMatch& found);
    void report_repair(const FoundRepair& repair);
    std::string describe(const FoundRepair& repair);

    Strategy& inner_;
    Driver& driver_;
    ParseContext& context_;
    RewindableSource& source_;
    SyntaxErrors& errors_;
    TokenCursor cursor_;
    EditWriter writer_{context_, cursor_};

    std::deque<RepairStep> steps_;  // of the current repair, still to be taken
    bool has_peeked_ = false;       // The driver holds the cursor's token, and may yet reject it.
    bool is_stuck_ = false;         // The next token is illegal, or ends an unclosed lexer state.
    std::optional<Trials> trials_;  // During a search, this answers `can_take`.

    // The error that is being repaired.
    bool is_at_error_ = false;
    std::optional<LexerCheckpoint> fed_until_;  // Set while the search waits for tokens.
    std::optional<std::size_t> diagnostic_;     // the index of the error's diagnostic
    bool follows_other_error_ = false;

    std::size_t errors_repaired_ = 0;
    // An action may reject an inserted token, and the next repair may insert it again. To end that
    // loop, errors at one offset are counted.
    std::size_t error_offset_ = 0;
    std::size_t errors_at_offset_ = 0;
    std::optional<std::size_t> failure_offset_;  // where an action last failed
};

}  // namespace plyx::detail
