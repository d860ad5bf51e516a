// The tables of a lexer: one DFA for each lexer state, and what the scanner needs beside it. The
// DFAs read classes of characters, so that a Unicode class stays small. The scanner derives its
// table over bytes from them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/language/lexicon.hpp"
#include "model/tables/rule_pattern.hpp"
#include "model/tables/shadowing.hpp"

namespace plyx::detail {

// Pseudo-characters, numbered after the last code point. No pattern consumes the first two, but
// anchors and lookarounds can test for them. `$` tells a line break that ends the text from others.
constexpr char32_t invalid_bytes = 0x110000;
constexpr char32_t text_edge = 0x110001;
constexpr char32_t final_newline = 0x110002;
constexpr char32_t last_character = final_newline;

// Maps characters to classes. Characters that no pattern tells apart share a class. The map is
// stored as runs of consecutive characters.
struct Alphabet {
    std::vector<std::uint32_t> run_starts;  // rising from 0
    std::vector<std::uint32_t> run_classes;
    std::uint32_t size = 0;

    static auto fields(auto& self) {
        return std::tie(self.run_starts, self.run_classes, self.size);
    }

    std::size_t run_of(char32_t character) const;
    std::uint32_t class_of(char32_t character) const { return run_classes[run_of(character)]; }
};

// What an accepting state of a DFA has matched. States refer to it by its index in
// `LexerTables::accepts`, whose first two entries are placeholders for the two constants.
struct Accept {
    static constexpr std::uint32_t nothing = 0;
    static constexpr std::uint32_t ignored = 1;  // a run of the lexer state's ignored characters

    TokenRuleId rule;
    std::optional<std::uint32_t> keyword;
    // If `rule` is a quoted terminal: the pattern rule that matches the same text. A backtracking
    // rule must outrank that one to win.
    std::optional<TokenRuleId> tied_rule;
    bool has_trailing_context = false;  // the match is then longer than the token

    static auto fields(auto& self) {
        return std::tie(self.rule, self.keyword, self.tied_rule, self.has_trailing_context);
    }
    friend auto operator<=>(const Accept&, const Accept&) = default;
};

struct Dfa {
    static constexpr std::uint32_t dead = 0;

    struct State {
        // The match that ends here. A state that `peeks` has one for each class of the next
        // character, and this is then where they start in `accepts_by_class`.
        std::uint32_t accept = Accept::nothing;
        bool peeks = false;
        std::uint32_t prefiltered = 0;  // an index into `prefiltered_lists`
        std::uint32_t deferred = 0;     // an index into `deferred_lists`
        std::uint32_t restart = dead;   // the start state of the next token, if one ends here

        static auto fields(auto& self) {
            return std::tie(self.accept, self.peeks, self.prefiltered, self.deferred, self.restart);
        }
    };

    std::uint32_t width = 0;  // the number of classes
    std::vector<State> states;
    std::vector<std::uint32_t> transitions;
    std::vector<std::uint32_t> accepts_by_class;
    // A rule that needs backtracking is in the DFA only as a prefilter: a regular pattern that
    // matches at least what the rule does. Each list has the rules whose prefilter matches in some
    // state. The first list is empty.
    std::vector<std::vector<TokenRuleId>> prefiltered_lists = {{}};
    // Under `%contextual`, each list has the rules that may still match in a state behind a
    // choice point (see `LexerTables::is_choice_point`). The first list is empty.
    std::vector<std::vector<TokenRuleId>> deferred_lists = {{}};
    std::vector<std::uint32_t> starts;  // by the class of the character before the token

    static auto fields(auto& self) {
        return std::tie(self.width, self.states, self.transitions, self.accepts_by_class,
                        self.prefiltered_lists, self.deferred_lists, self.starts);
    }

    std::uint32_t next(std::uint32_t state, std::uint32_t character_class) const {
        return transitions[std::size_t{state} * width + character_class];
    }
    std::uint32_t accept(std::uint32_t state, std::uint32_t next_class) const {
        return states[state].peeks ? accepts_by_class[states[state].accept + next_class]
                                   : states[state].accept;
    }
    // Whether every character ends the token in this state.
    bool is_final(std::uint32_t state) const;
};

// A rule that runs on Boost.Regex, and the construct that makes it do so.
struct BoostRule {
    TokenRuleId rule;
    std::string reason;

    static auto fields(auto& self) { return std::tie(self.rule, self.reason); }
};

// What the scanner has to know about the texts that one rule matches.
struct RuleTraits {
    char only_character = '\0';  // nonzero if the rule's only text is this ASCII character
    bool spans_lines = false;    // a match can hold a line break
    // The rest are computed only under `%contextual`. An open-ended rule, such as a string's, can
    // run on over many other tokens. A catch-all rule can start with almost any character.
    bool is_open_ended = false;
    bool is_catch_all = false;
    bool is_word = false;  // a quoted terminal or a literal that ends in a letter, a digit or `_`

    static auto fields(auto& self) {
        return std::tie(self.only_character, self.spans_lines, self.is_open_ended,
                        self.is_catch_all, self.is_word);
    }
};

// A lexical conflict under `%contextual`: where `terminal` wins among all the rules of a lexer
// state, other rules may match too, and they get their turn if the parser cannot take it.
struct TokenConflict {
    TerminalId terminal;
    // The rules that may match there, the terminal's own included, in the order of the lexer state.
    std::vector<TokenRuleId> rules;
    // The terminals that those rules may make instead. An empty entry stands for a dropped match.
    std::vector<std::optional<TerminalId>> alternatives;
    // With the rules `a` and `ab` in that order, the quoted 'a' wins on "ab" only because the first
    // rule stops the second. Where the first cannot come, the second wins, even if 'a' can come
    // too.
    bool hides_longer_match = false;

    static auto fields(auto& self) {
        return std::tie(self.terminal, self.rules, self.alternatives, self.hides_longer_match);
    }
};

struct LexerTables {
    Alphabet alphabet;
    std::vector<Accept> accepts;
    IdVector<LexerStateId, Dfa> automata;
    IdVector<TokenRuleId, RuleTraits> traits;
    std::vector<BoostRule> boost_rules;
    std::vector<RulePattern> patterns;  // only of the rules that need one, sorted by rule
    std::vector<Shadowing> shadowings;
    // Without `%contextual`, these two are empty.
    IdVector<LexerStateId, std::vector<TokenConflict>> conflicts;  // sorted by terminal
    IdVector<TokenRuleId, std::optional<Dfa>> rule_automata;  // of each rule in a conflict, alone

    static auto fields(auto& self) {
        return std::tie(self.alphabet, self.accepts, self.automata, self.traits, self.boost_rules,
                        self.patterns, self.shadowings, self.conflicts, self.rule_automata);
    }

    // Null if the terminal has no conflict, as most have not.
    const TokenConflict* conflict_of(LexerStateId state, TerminalId terminal) const {
        if (conflicts.empty()) return nullptr;
        const std::vector<TokenConflict>& all = conflicts[state];
        const auto found = std::ranges::lower_bound(all, terminal, {}, &TokenConflict::terminal);
        return found != all.end() && found->terminal == terminal ? &*found : nullptr;
    }
    // Null if the rule needs nothing beside the DFA.
    const RulePattern* pattern_of(TokenRuleId rule) const;

    // Whether a token that is not open-ended is complete in `state`, before a character of this
    // class.
    bool ends_short_token(const Dfa& dfa, std::uint32_t state, std::uint32_t next_class) const {
        const std::uint32_t accept = dfa.accept(state, next_class);
        return accept > Accept::ignored && !traits[accepts[accept].rule].is_open_ended;
    }
    // A choice point is a transition that leaves a complete short token for a state in which only
    // open-ended rules can win. With '}' and a rule \}[^`]*`, every transition after the brace is
    // one. The scanner goes past it only if the parser can take one of the deferred rules.
    bool is_choice_point(const Dfa& dfa, std::uint32_t state, std::uint32_t next_class) const {
        return dfa.states[dfa.next(state, next_class)].deferred != 0 &&
               ends_short_token(dfa, state, next_class);
    }

    // Whether every index is in range, and every token takes some text.
    bool is_valid(const Lexicon& lexicon) const;
};

}  // namespace plyx::detail
