#include "compiler/regex/token_conflicts.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/regex/loss_search.hpp"
#include "compiler/regex/minimizer.hpp"

namespace plyx::detail {
namespace {

bool can_start_alike(const Dfa& one, const Dfa& other) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> starts;
    for (std::uint32_t before = 0; before < one.width; ++before)
        starts.emplace(one.starts[before], other.starts[before]);
    for (const auto& [start, other_start] : starts) {
        for (std::uint32_t first = 0; first < one.width; ++first) {
            if (one.next(start, first) != Dfa::dead && other.next(other_start, first) != Dfa::dead)
                return true;
        }
    }
    return false;
}

// A rule is open-ended if it has a loop that other tokens do not stop: one over words and spaces,
// or one over nearly everything that still waits for its closing delimiter.
bool is_open_ended(const Dfa& alone, const Alphabet& alphabet) {
    constexpr std::size_t letters = 26;
    constexpr std::size_t nearly_all = 80;  // of the 94 visible ASCII characters
    std::vector<std::uint32_t> visible;
    for (char32_t next = '!'; next <= '~'; ++next) visible.push_back(alphabet.class_of(next));
    const std::uint32_t space = alphabet.class_of(' ');
    for (std::uint32_t state = 1; state < alone.states.size(); ++state) {
        const auto loops = [&](std::uint32_t next) { return alone.next(state, next) == state; };
        const auto count = static_cast<std::size_t>(std::ranges::count_if(visible, loops));
        if (loops(space) && count >= letters) return true;
        if (count >= nearly_all && alone.accept(state, space) == Accept::nothing) return true;
    }
    return false;
}

// Finds the conflicts and the choice points of one lexer state.
class ConflictFinder {
public:
    ConflictFinder(const Lexicon& lexicon, LexerTables& tables, LexerStateId state)
        : lexicon_(lexicon),
          tables_(tables),
          state_(state),
          all_(tables.automata[state]),
          leads_to_short_token_(find_states_before_short_tokens()) {}

    // Runs the rule's DFA and the lexer state's side by side, over all texts.
    void add_overlaps(TokenRuleId rule, Allowance allowance) {
        const Dfa& own = *tables_.rule_automata[rule];
        using Point = std::tuple<std::uint32_t, std::uint32_t, Matches>;
        std::set<Point> seen;
        std::vector<Point> waiting;
        const auto reach = [&](const Point& point) {
            if (seen.insert(point).second) waiting.push_back(point);
        };
        for (std::uint32_t before = 0; before < all_.width; ++before)
            reach({own.starts[before], all_.starts[before], {}});

        std::set<Matches> results;
        while (!waiting.empty()) {
            stop_if_cancelled(*allowance.cancel);
            const auto [own_state, state, so_far] = waiting.back();
            waiting.pop_back();
            for (std::uint32_t next = 0; next < all_.width; ++next) {
                const Matches matches =
                    so_far.after(own.accept(own_state, next), all_.accept(state, next));
                const std::uint32_t own_target = own.next(own_state, next);
                const std::uint32_t target = all_.next(state, next);
                if (own_target == Dfa::dead && matches.own == Accept::nothing) continue;
                const bool goes_on = own_target != Dfa::dead || target != Dfa::dead;
                if (goes_on) reach({own_target, target, matches});

                const bool is_choice_point = target != Dfa::dead &&
                                             !leads_to_short_token_[target] &&
                                             tables_.ends_short_token(all_, state, next);
                if (is_choice_point && own_target != Dfa::dead) deferred_[target].insert(rule);
                if (!goes_on || is_choice_point) results.insert(matches);
            }
        }
        for (const auto [own_accept, winner, own_is_longer] : results) {
            if (own_accept != Accept::nothing && winner > Accept::ignored)
                add(tables_.accepts[winner], tables_.accepts[own_accept], own_is_longer);
        }
    }

    // The DFA cannot tell who wins where a backtracking rule may match. So all the rules that can
    // start with the same character are assumed to conflict with each other.
    void add_neighbours(TokenRuleId backtracking) {
        std::vector<Accept> neighbours;
        std::size_t patterns = 0;
        for (const TokenRuleId id : lexicon_.states[state_].rules) {
            if (!can_start_alike(*tables_.rule_automata[backtracking], *tables_.rule_automata[id]))
                continue;
            const TokenRule& rule = lexicon_.rules[id];
            patterns += rule.kind == TokenRule::Kind::pattern ? 1 : 0;
            neighbours.push_back({id});
            for (std::uint32_t i = 0; i < rule.keywords.size(); ++i) neighbours.push_back({id, i});
        }
        for (const Accept& winner : neighbours) {
            for (const Accept& other : neighbours) {
                if (other.rule != winner.rule || !other.keyword) add(winner, other, patterns > 1);
            }
        }
    }

    void store() {
        std::vector<TokenConflict> conflicts;
        for (const auto& [terminal, overlap] : overlaps_) {
            const bool is_reserved = std::ranges::binary_search(lexicon_.reserved, terminal);
            if ((overlap.alternatives.empty() || is_reserved) && !overlap.hides_longer_match)
                continue;
            TokenConflict& conflict = conflicts.emplace_back(TokenConflict{
                .terminal = terminal,
                .alternatives = {overlap.alternatives.begin(), overlap.alternatives.end()},
                .hides_longer_match = overlap.hides_longer_match});
            for (const TokenRuleId rule : lexicon_.states[state_].rules) {
                if (overlap.rules.contains(rule)) conflict.rules.push_back(rule);
            }
        }
        tables_.conflicts.add(std::move(conflicts));
        for (const auto& [state, rules] : deferred_) {
            all_.states[state].deferred = static_cast<std::uint32_t>(all_.deferred_lists.size());
            all_.deferred_lists.emplace_back(rules.begin(), rules.end());
        }
    }

private:
    // The last accepts of one rule alone and of the whole lexer state, on the same text.
    struct Matches {
        std::uint32_t own = Accept::nothing;
        std::uint32_t winner = Accept::nothing;
        bool own_is_longer = false;

        Matches after(std::uint32_t own_accept, std::uint32_t accept) const {
            Matches later = *this;
            if (own_accept != Accept::nothing) later = {own_accept, later.winner, true};
            if (accept != Accept::nothing) later = {later.own, accept, false};
            return later;
        }
        friend auto operator<=>(const Matches&, const Matches&) = default;
    };

    // A TokenConflict while it is gathered.
    struct Overlap {
        std::set<TokenRuleId> rules;
        std::set<std::optional<TerminalId>> alternatives;
        bool hides_longer_match = false;
    };

    // Marks the states in or after which a rule can win that is dropped or is not open-ended.
    std::vector<bool> find_states_before_short_tokens() const {
        const auto is_short = [&](TokenRuleId rule) {
            return !tables_.traits[rule].is_open_ended || !lexicon_.rules[rule].terminal;
        };
        std::vector<std::vector<std::uint32_t>> sources(all_.states.size());
        std::vector<std::uint32_t> waiting;
        for (std::uint32_t state = 1; state < all_.states.size(); ++state) {
            bool has_short = std::ranges::any_of(
                all_.prefiltered_lists[all_.states[state].prefiltered], is_short);
            for (std::uint32_t next = 0; next < all_.width; ++next) {
                const std::uint32_t accept = all_.accept(state, next);
                has_short = has_short || accept == Accept::ignored ||
                            (accept != Accept::nothing && is_short(tables_.accepts[accept].rule));
                std::vector<std::uint32_t>& of_target = sources[all_.next(state, next)];
                if (of_target.empty() || of_target.back() != state) of_target.push_back(state);
            }
            if (has_short) waiting.push_back(state);
        }
        std::vector<bool> is_marked(all_.states.size());
        while (!waiting.empty()) {
            const std::uint32_t state = waiting.back();
            waiting.pop_back();
            if (is_marked[state]) continue;
            is_marked[state] = true;
            waiting.insert(waiting.end(), sources[state].begin(), sources[state].end());
        }
        return is_marked;
    }

    // A rule with a trailing context may make any of its keywords, since they are looked up only
    // after the DFA has run.
    std::vector<std::optional<TerminalId>> made_by(const Accept& accept) const {
        const TokenRule& rule = lexicon_.rules[accept.rule];
        if (accept.keyword) return {rule.keywords[*accept.keyword].terminal};
        std::vector<std::optional<TerminalId>> made{rule.terminal};
        for (std::size_t i = 0; accept.has_trailing_context && i < rule.keywords.size(); ++i)
            made.emplace_back(rule.keywords[i].terminal);
        return made;
    }

    void add(const Accept& winner, const Accept& other, bool other_is_longer) {
        const bool hides = other_is_longer && lexicon_.match != Match::longest &&
                           lexicon_.rules[winner.rule].kind == TokenRule::Kind::quoted &&
                           lexicon_.rules[other.rule].kind == TokenRule::Kind::pattern;
        std::vector<std::optional<TerminalId>> instead = made_by(other);
        instead.push_back(lexicon_.rules[other.rule].terminal);
        for (const std::optional<TerminalId> terminal : made_by(winner)) {
            if (!terminal) continue;
            Overlap& overlap = overlaps_[*terminal];
            overlap.rules.insert({winner.rule, other.rule});
            overlap.alternatives.insert(instead.begin(), instead.end());
            overlap.alternatives.erase(terminal);
            overlap.hides_longer_match = overlap.hides_longer_match || hides;
        }
    }

    const Lexicon& lexicon_;
    LexerTables& tables_;
    LexerStateId state_;
    Dfa& all_;
    std::vector<bool> leads_to_short_token_;
    std::map<TerminalId, Overlap> overlaps_;
    std::map<std::uint32_t, std::set<TokenRuleId>> deferred_;  // by the target of a choice point
};

}  // namespace

bool add_token_conflicts(const Lexicon& lexicon, const LexerNfa& lexer, Determinizer& determinizer,
                         LexerTables& tables) {
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        const std::optional<Dfa> alone = determinizer.run(lexer.in_order({&rule, 1}));
        if (!alone) return false;
        tables.rule_automata.add(minimized(*alone));
        RuleTraits& traits = tables.traits[rule];
        traits.is_open_ended = is_open_ended(*tables.rule_automata[rule], tables.alphabet);
        traits.is_catch_all = is_catch_all(*alone, tables.alphabet);
        traits.is_word = is_word(lexicon.rules[rule], lexicon.flags);
    }
    tables.accepts = determinizer.accepts();

    IdVector<TokenRuleId, bool> is_in_conflict(lexicon.rules.size());
    for (const LexerStateId state : lexicon.states.ids()) {
        ConflictFinder finder(lexicon, tables, state);
        for (const TokenRuleId rule : lexicon.states[state].rules) {
            finder.add_overlaps(rule, determinizer.allowance());
            if (lexer.candidates[*lexer.of_rule[rule]].role == Candidate::Role::prefilter)
                finder.add_neighbours(rule);
        }
        finder.store();
        for (const TokenConflict& conflict : tables.conflicts.back()) {
            for (const TokenRuleId rule : conflict.rules) is_in_conflict[rule] = true;
        }
    }
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        if (!is_in_conflict[rule]) tables.rule_automata[rule].reset();
    }
    return true;
}

}  // namespace plyx::detail
