// The token rules with their names resolved, and the order in which each lexer state tries them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/language/ids.hpp"
#include "plyx/settings.hpp"
#include "support/text/place.hpp"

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
    Place place;                          // for a pattern, the text of this place is `text`
    KeywordCase comparison = match_case;  // for an exact text

    std::optional<TerminalId> terminal;  // none where the token is dropped
    std::vector<Keyword> keywords;
    std::vector<StateChange> changes;
    bool wants_more = false;             // `-> more`
    std::optional<std::string> failure;  // the message of `-> fail`
    bool has_callback = false;
    std::optional<std::size_t> definition;  // its index in `Definition::tokens`

    // Whether a match needs more than being passed on or dropped.
    bool has_action() const { return has_callback || !changes.empty() || wants_more || failure; }
    bool can_make(TerminalId made) const {
        return terminal == made || std::ranges::count(keywords, made, &Keyword::terminal) != 0;
    }
};

// `%eof`: the input may end in this state, even if it was pushed.
struct EndRule {
    std::optional<TerminalId> inserted;
    std::optional<std::string> failure;  // the end is an error with this message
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

// A terminal that opens or closes a stretch in which `%indent` drops line breaks.
struct Bracket {
    TerminalId terminal;
    char sign = '(';  // one of ()[]{}; the terminals of `%brackets` all count as parentheses
};

constexpr bool is_bracket(char sign) {
    return std::string_view("()[]{}").find(sign) != std::string_view::npos;
}

struct IndentTerminals {
    TerminalId newline, indent, dedent;
    // The terminals of `%brackets`, if the grammar has that. Otherwise the quoted brackets, to
    // which the scanner adds each named terminal whose only text is a bracket.
    std::vector<Bracket> brackets = {};
    bool lists_brackets = false;
};

struct Lexicon {
    IdVector<TokenRuleId, TokenRule> rules;
    IdVector<LexerStateId, LexerState> states;  // the first is INITIAL
    PatternFlags flags;
    Match match = Match::ply;
    std::optional<IndentTerminals> indent;
    std::size_t terminal_count = 0;
    // `%after`: for each terminal, those that it must follow (sorted), or none if it is always
    // kept. The whole vector is empty in a language without that directive.
    IdVector<TerminalId, std::vector<TerminalId>> kept_after;

    bool contextual = false;
    std::vector<TerminalId> reserved;  // sorted
    std::vector<TerminalId> unused;    // sorted: those that are in no production

    bool depends_on_previous(TerminalId terminal) const {
        return kept_after.has(terminal) && !kept_after[terminal].empty();
    }
    // Whether `%after` drops a token. At the start of the input, `previous` is `end_terminal`.
    bool drops(TerminalId terminal, TerminalId previous) const {
        return depends_on_previous(terminal) &&
               !std::ranges::binary_search(kept_after[terminal], previous);
    }
    bool is_unused(TerminalId terminal) const {
        return std::ranges::binary_search(unused, terminal);
    }
    // Whether `%contextual` lets the rule match even where the parser cannot take its `terminal`.
    // That holds for dropped text, for a reserved terminal, and for a callback whose terminal is in
    // no production, since such a rule exists only for its effect.
    bool competes_everywhere(const TokenRule& rule, std::optional<TerminalId> terminal) const {
        return !terminal || std::ranges::binary_search(reserved, *terminal) ||
               (rule.has_callback && is_unused(*terminal));
    }
};

}  // namespace plyx::detail
