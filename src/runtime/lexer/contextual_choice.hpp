// `%contextual`: lets the parser decide which token rules compete at each place.
//
// In `Box<Box<T>> x = a >> b`, the first `>>` is two closing brackets and the second is a shift. No
// order of the rules gets both right. Van Wyk and Schwerdfeger ("Context-aware scanning for parsing
// extensible languages", GPCE 2007) solve this by giving the scanner the terminals that the parser
// can take, and letting only those match. After `T` the parser can take '>' but not '>>', so the
// scanner returns '>'.
//
// We depart from the paper in three ways.
// - It uses the lookaheads of the LR state, which LALR merges with those of other places. We ask
//   about the parser's whole stack, so the answer is exact.
// - It filters inside the DFA, at every character. We first scan as if all rules competed, since
//   that winner is nearly always right and the fast scanner can find it. Only if the parser cannot
//   take it do the rules that conflict with it run again, each on a DFA of its own.
// - The first scan could read very far for a rule such as a template's \}[^`]*`, at every `}` of a
//   file. So it stops after the `}`, at a DFA state that is marked as a choice point, and goes on
//   only if the parser can take that rule.
#pragma once

#include <optional>

#include "runtime/input/token_source.hpp"
#include "runtime/scanner/general_scanner.hpp"

namespace plyx::detail {

class ContextualChoice {
public:
    ContextualChoice(const Matcher& matcher, GeneralScanner& scanner, TokenReader& parser)
        : matcher_(matcher), scanner_(scanner), parser_(parser) {}

    // `winner` is the result of a scan in which all rules competed, or of one that stopped at a
    // choice point. Returns the match that the parser gets. If no rule that can come matches, that
    // is the winner itself, so that the syntax error names it. It is undecided if it depends on
    // text that a stream has not brought.
    TokenMatch choose(LexerStateId state, TokenMatch winner);
    // Whether `choose` could return anything but the winner.
    bool has_alternatives(LexerStateId state, const TokenMatch& winner) const;
    // Whether `chosen` is only the start of what a person would see as one token, as `1` is of
    // `1.5`.
    bool splits(LexerStateId state, const TokenMatch& winner, const TokenMatch& chosen) const;

private:
    using Match = GeneralScanner::Match;

    const TokenConflict* conflict_of(LexerStateId state, const TokenMatch& winner) const;
    bool competes(std::uint32_t outcome);
    bool may_compete(TokenRuleId rule);
    std::optional<TokenMatch> best_of(const TokenConflict& conflict, LexerStateId state,
                                      std::size_t begin);
    std::optional<bool> cuts_word(const TokenConflict& conflict, LexerStateId state, Span keyword);
    bool starts_punctuation(LexerStateId state, std::size_t offset) const;

    const Matcher& matcher_;
    GeneralScanner& scanner_;
    TokenReader& parser_;
    std::size_t offset_ = 0;  // of the token that is being chosen
};

}  // namespace plyx::detail
