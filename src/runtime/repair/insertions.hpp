// The tokens that a repair can insert in one lexer state, each with a text that the lexer reads as
// that token. A repair can also insert text that makes no token but switches the lexer's state,
// such as the `*/` that ends a comment.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/language/grammar.hpp"
#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

struct Insertion {
    // How much an insertion guesses about the user's intent, from least to most. Among repairs of
    // equal cost, the one that guesses least wins.
    enum Assumption {
        punctuation,
        an_operator,
        unknown_text,  // as for a name, whose spelling only the user knows
        no_text,       // as for a token that only a callback makes, so no edit can write it
    };

    // Empty for text that makes no token.
    std::optional<TerminalId> terminal;
    // The fixed text, or else the shortest that matches. It is empty if no rule makes the terminal,
    // and only a guess for a rule that backtracks.
    std::string text = {};
    std::span<const StateChange> changes = {};
    Assumption assumption = no_text;
    // True if only the rules of other lexer states make the terminal.
    bool is_foreign = false;
};

class InsertionTable {
public:
    InsertionTable(const Matcher& matcher, const Grammar& grammar, LexerStateId state);

    // Entry `i` is for the terminal `i`. The texts that make no token come after all terminals.
    std::span<const Insertion> all() const { return insertions_; }
    const Insertion& of(TerminalId terminal) const { return insertions_[terminal.index]; }
    // Whether a blank must come between a token and the text after it, lest the two become one.
    bool must_separate(std::string_view token, std::string_view next) const {
        return drops_blank_ && would_merge(token, next);
    }
    // Whether the two would become one, in a lexer state where no blank can come between them.
    bool cannot_separate(std::string_view token, std::string_view next) const {
        return !drops_blank_ && would_merge(token, next);
    }

private:
    // A rule with `-> more` joins its match to the next ones, as a string's opening quote does.
    // This selects the constructor that leaves such tokens out.
    struct SingleMatches {};

    InsertionTable(const Matcher& matcher, const Grammar& grammar, LexerStateId state,
                   SingleMatches);
    bool would_merge(std::string_view token, std::string_view next) const;
    // Each of these records a text for a terminal, unless it has one already.
    void offer_joined(const TokenRule& opener, const std::string& text);
    void offer(const TokenRule& rule, std::optional<TerminalId> terminal, std::string_view text,
               bool is_fixed);
    void offer_shortest(const Dfa& dfa, std::span<const char32_t> samples, bool guesses);

    const Matcher& matcher_;
    const Grammar& grammar_;
    LexerStateId state_;
    std::vector<Insertion> insertions_;
    // Each rule that enters another state with `-> more`, and a text for it.
    std::vector<std::pair<const TokenRule*, std::string>> openers_;
    bool drops_blank_;
};

}  // namespace plyx::detail
