// The lexer's DFA. It reads classes of characters; the runtime makes a table over bytes from it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "language/lexicon.hpp"
#include "tables/rule_pattern.hpp"
#include "tables/shadowing.hpp"
#include "tables/token_contest.hpp"

namespace plyx::detail {

// What an assertion can see besides characters. They follow the last code point.
constexpr char32_t invalid_bytes = 0x110000;
constexpr char32_t text_edge = 0x110001;
constexpr char32_t final_newline = 0x110002;
constexpr char32_t last_character = final_newline;

// Characters that no pattern tells apart are one class.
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

// What a match means. The first two are these constants.
struct Accept {
    static constexpr std::uint32_t nothing = 0;
    static constexpr std::uint32_t ignored = 1;

    TokenRuleId rule;
    std::optional<std::uint32_t> keyword;
    // Of a quoted terminal: the rule that matches the same text, and so outranks later suspects.
    std::optional<TokenRuleId> tied_rule;
    bool trails = false;  // the match includes a trailing context, which the token does not

    static auto fields(auto& self) {
        return std::tie(self.rule, self.keyword, self.tied_rule, self.trails);
    }
    friend auto operator<=>(const Accept&, const Accept&) = default;
};

struct Dfa {
    static constexpr std::uint32_t dead = 0;

    struct State {
        // The match that ends here. If it depends on the next character, where its row starts in
        // `accepts_by_class`.
        std::uint32_t accept = Accept::nothing;
        bool peeks = false;
        std::uint32_t suspects = 0;    // in `suspect_lists`
        std::uint32_t restart = dead;  // where the next token starts if one ends here

        static auto fields(auto& self) {
            return std::tie(self.accept, self.peeks, self.suspects, self.restart);
        }
    };

    std::uint32_t width = 0;  // the number of classes
    std::vector<State> states;
    std::vector<std::uint32_t> transitions;
    std::vector<std::uint32_t> accepts_by_class;
    // The rules for Boost.Regex whose looser form has matched. The first list is empty.
    std::vector<std::vector<TokenRuleId>> suspect_lists;
    std::vector<std::uint32_t> starts;  // by the class of the character before

    static auto fields(auto& self) {
        return std::tie(self.width, self.states, self.transitions, self.accepts_by_class,
                        self.suspect_lists, self.starts);
    }

    std::uint32_t next(std::uint32_t state, std::uint32_t character_class) const {
        return transitions[std::size_t{state} * width + character_class];
    }
    std::uint32_t accept(std::uint32_t state, std::uint32_t next_class) const {
        return states[state].peeks ? accepts_by_class[states[state].accept + next_class]
                                   : states[state].accept;
    }
};

// A rule that runs on Boost.Regex.
struct Backtracking {
    TokenRuleId rule;
    std::string reason;

    static auto fields(auto& self) { return std::tie(self.rule, self.reason); }
};

struct LexerTables {
    Alphabet alphabet;
    std::vector<Accept> accepts;
    IdVector<LexerStateId, Dfa> automata;
    std::vector<Backtracking> backtracking;
    std::vector<RulePattern> patterns;  // of the rules that need one, in their order
    std::vector<Shadowing> shadowings;
    // Both are empty but under `%contextual`.
    IdVector<LexerStateId, std::vector<TokenContest>> contests;  // sorted by terminal
    IdVector<TokenRuleId, std::optional<Dfa>> own_automata;  // of each rule that is in a contest

    static auto fields(auto& self) {
        return std::tie(self.alphabet, self.accepts, self.automata, self.backtracking,
                        self.patterns, self.shadowings, self.contests, self.own_automata);
    }

    // Each is null if there is none.
    const TokenContest* contest_of(LexerStateId state, TerminalId terminal) const {
        if (contests.empty()) return nullptr;
        const std::vector<TokenContest>& all = contests[state];
        const auto found = std::ranges::lower_bound(all, terminal, {}, &TokenContest::terminal);
        return found != all.end() && found->terminal == terminal ? &*found : nullptr;
    }
    const RulePattern* pattern_of(TokenRuleId rule) const;
    // Whether every index is in range, and every token takes some text.
    bool is_valid(const Lexicon& lexicon) const;
};

}  // namespace plyx::detail
