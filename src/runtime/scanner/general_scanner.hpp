// Finds the token at an offset by running the DFA, one character at a time.
//
// The problem is that of every scanner: the DFA must run until it dies, and the token is what the
// last accepting state on the way has matched. With the rules `\d+`, `\d+\.\d+` and `\.\.` on
// "1..5", it accepts "1", reads the first dot, dies at the second, and falls back to "1". The order
// of the rules is built into the DFA, so the same loop serves `%match longest` and "the first rule
// wins". Falling back can make a scanner quadratic; failure_memo.hpp prevents that by the method of
// Reps (1998).
//
// plyx has two scanners. The fast one in table_scan.hpp reads bytes, never falls back, and answers
// "undecided" for anything unusual. This general one decides every case: falling back, Unicode
// classes, trailing contexts, backtracking rules, and a stream whose text ends in the middle of a
// token.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plyx/detail/token_match.hpp"
#include "runtime/scanner/failure_memo.hpp"
#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

// One object serves one input, since it remembers what it has learned about the text.
class GeneralScanner {
public:
    GeneralScanner(const Matcher& matcher, Subject subject, const Cancel* cancel = nullptr)
        : matcher_(matcher), subject_(subject), backtracking_{{cancel}} {}

    Subject subject() const { return subject_; }

    // The winner among all the rules of the lexer state. Its outcome may be `TokenMatch::dropped`.
    // It is `TokenMatch::undecided` if it depends on text that a stream has not brought yet.
    TokenMatch match(LexerStateId state, std::size_t begin);
    // How far the last scan had to read.
    std::size_t read_until() const { return result_.stop.offset; }
    // The fast scanner must not start before this offset, since it does not use the failure memo.
    std::size_t memo_until() const { return memo_.covered_until(); }

    // Describes a string or a comment that starts where no rule matches, because it is never
    // closed: its rule, and the offset at which the scan failed.
    struct Unclosed {
        TokenRuleId rule;
        std::size_t offset;
    };
    std::optional<Unclosed> unclosed(LexerStateId state, std::size_t begin);

    // --- For `%contextual`

    struct Match {
        TokenMatch token;
        // The end that counts when rules compete, which is after any trailing context.
        std::size_t compared_end;
    };

    // Like `match`, but it ends the token at a choice point (see `LexerTables::is_choice_point`).
    TokenMatch match_until_choice_point(LexerStateId state, std::size_t begin);
    // Returns the rules that might have matched more text, if `token` is the latest token that was
    // ended at a choice point. Otherwise the result is empty.
    std::span<const TokenRuleId> deferred_rules(LexerStateId state, const TokenMatch& token) const;
    // Runs one rule by itself. Only the rules of a TokenConflict have the DFA that this needs.
    Match match_alone(TokenRuleId rule, LexerStateId state, std::size_t begin);
    // Whether such a rule would match all of `span`, if the text ended there.
    bool matches_whole(TokenRuleId rule, Span span) const;

    // --- For streams

    // Call it whenever the text has grown or moved. `is_open` says that more may come.
    void follow(Subject subject, bool is_open) {
        subject_ = subject;
        subject_.met_end = is_open ? &met_end_ : nullptr;
    }
    // Whether the last scan has stopped for lack of text.
    bool is_paused() const { return paused_in_ != nullptr; }
    // Continues the paused scan over the text that has come since, only to see whether it would
    // end. This spares a long token from being scanned again for every piece of the stream.
    void resume();
    void drop_pause() { paused_in_ = nullptr; }

private:
    struct ChoicePoint {
        const Dfa* dfa = nullptr;
        Span token = {};
        std::uint32_t deferred = 0;
    };

    TokenMatch match_in(LexerStateId state, std::size_t begin, bool stops_at_choice_point);
    Match match_on(const Dfa& dfa, LexerStateId state, std::size_t begin,
                   bool stops_at_choice_point);
    bool run_dfa(const Dfa& dfa, std::size_t begin, bool stops_at_choice_point);
    void note_accept(Accepted accepted, bool has_prefilters);
    void finish_from_memo(const ScanResult& known, std::size_t offset);
    std::size_t end_of_loop(const Dfa& dfa, ScanPoint at, std::size_t limit) const;
    bool lacks_text(const Dfa& dfa, ScanPoint at) const;
    Match token_of(Accepted accepted, std::size_t begin) const;
    Match try_backtracking_rules(LexerStateId state, std::size_t begin);

    const Matcher& matcher_;
    Subject subject_;
    FailureMemo memo_;
    BacktrackingState backtracking_;
    ChoicePoint choice_point_;

    // What the last scan has found. A backtracking rule competes with quoted terminals and with
    // other rules in different ways, so a DFA with prefilters needs the last accept of each kind.
    ScanResult result_{};
    Accepted last_quoted_{};
    Accepted last_unquoted_{};

    const Dfa* paused_in_ = nullptr;
    bool pause_ends_at_choice_point_ = false;
    bool met_end_ = false;
};

}  // namespace plyx::detail
