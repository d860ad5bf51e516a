// The token rules with their names resolved, and the order in which each lexer state tries them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "language/ids.hpp"
#include "plyx/settings.hpp"
#include "text/place.hpp"

namespace plyx::detail {

constexpr LexerStateId initial_lexer_state{0};

struct PatternFlags {
    bool ascii = false;
    bool dotall = false;
    bool ignorecase = false;
    bool multiline = false;
    bool verbose = false;
    bool bytes = false;
    bool longest = false;  // within a pattern, as in flex
};

struct Keyword {
    std::string text;
    KeywordCase comparison = match_case;
    TerminalId terminal;
    Place place;
};

struct StateChange {
    enum class Kind { begin, push, pop };
    Kind kind = Kind::begin;
    LexerStateId state;
};

struct TokenRule {
    enum class Kind {
        pattern,
        quoted,   // a quoted terminal: wins when it is at least as long as what the patterns match
        literal,  // one character of `%literals`: tried last
    };

    Kind kind = Kind::pattern;
    std::string name;                     // as written, for messages
    std::string text;                     // the pattern, or the exact text
    Place place;                          // of a pattern: its text is `text`
    KeywordCase comparison = match_case;  // of an exact text

    std::optional<TerminalId> terminal;  // none where the token is dropped
    std::vector<Keyword> keywords;
    std::vector<StateChange> changes;
    bool has_callback = false;
    std::optional<std::size_t> definition;  // its index in `Definition::tokens`

    // Whether a match needs more than being passed on or dropped.
    bool acts() const { return has_callback || !changes.empty(); }
    bool can_make(TerminalId made) const {
        return terminal == made || std::ranges::count(keywords, made, &Keyword::terminal) != 0;
    }
};

// `%eof`: the input may end in this state, even if it was pushed.
struct EndRule {
    std::optional<TerminalId> inserted;
};

struct LexerState {
    std::string name;
    StateKind kind = exclusive;
    std::string ignored;  // a set of characters, skipped before any rule is tried
    // All that can match here, inherited rules included: the patterns in the order that they are
    // tried, then the quoted terminals, then the literals.
    std::vector<TokenRuleId> rules;
    // Indexes into the definition's handlers.
    std::optional<std::size_t> error_handler, eof_handler;
    std::optional<EndRule> end_rule;
    Place place;
};

struct IndentTerminals {
    TerminalId newline, indent, dedent;
};

struct Lexicon {
    IdVector<TokenRuleId, TokenRule> rules;
    IdVector<LexerStateId, LexerState> states;  // the first is INITIAL
    PatternFlags flags;
    Match match = Match::ply;
    std::optional<IndentTerminals> indent;
    std::size_t terminal_count = 0;

    bool contextual = false;
    std::vector<TerminalId> reserved;  // sorted
    std::vector<TerminalId> unused;    // sorted: those that are in no production

    bool is_unused(TerminalId terminal) const {
        return std::ranges::binary_search(unused, terminal);
    }
    // Under `%contextual`, for a match of the rule that makes `terminal`, or is dropped. A callback
    // whose terminal is unused is there for what it does.
    bool competes_everywhere(const TokenRule& rule, std::optional<TerminalId> terminal) const {
        return !terminal || std::ranges::binary_search(reserved, *terminal) ||
               (rule.has_callback && is_unused(*terminal));
    }
};

}  // namespace plyx::detail
