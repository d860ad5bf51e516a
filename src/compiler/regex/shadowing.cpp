#include "compiler/regex/shadowing.hpp"

#include <algorithm>
#include <set>

#include "compiler/regex/loss_search.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// Adds everything that wins in some state of the DFA. A keyword's win also counts for its rule.
void add_winners(const Dfa& dfa, const std::vector<Accept>& accepts, std::set<Accept>& winners) {
    std::set<std::uint32_t> numbers(dfa.accepts_by_class.begin(), dfa.accepts_by_class.end());
    for (const Dfa::State& state : dfa.states) {
        if (!state.peeks) numbers.insert(state.accept);
    }
    for (const std::uint32_t number : numbers) {
        const Accept& accept = accepts[number];
        if (number <= Accept::ignored) continue;
        winners.insert({{accept.rule, accept.keyword, accept.tied_rule}, {accept.rule}});
    }
    for (const auto& prefiltered : dfa.prefiltered_lists) {
        for (const TokenRuleId rule : prefiltered) winners.insert({rule});
    }
}

class ShadowFinder {
public:
    ShadowFinder(const Language& language, const LexerNfa& lexer, const Classes& classes,
                 const Determinizer& determinizer, const LexerTables& tables,
                 NextTerminals& next_terminals)
        : lexicon_(language.lexicon),
          grammar_(language.grammar),
          next_terminals_(next_terminals),
          lexer_(lexer),
          determinizer_(determinizer),
          tables_(tables),
          search_(tables.alphabet, lexicon_.flags.bytes),
          few_(lexer, classes, lexicon_.match,
               {LossSearch::max_states, determinizer.allowance().cancel}),
          states_of_(lexicon_.rules.size()) {
        for (const LexerStateId state : lexicon_.states.ids()) {
            add_winners(tables.automata[state], tables.accepts, winners_);
            for (const TokenRuleId rule : lexicon_.states[state].rules)
                states_of_[rule].push_back(state);
        }
        for (const Accept& winner : winners_) {
            if (winner.keyword) settled_keywords_.insert(meaning_of(winner));
        }
    }

    std::vector<Shadowing> run() && {
        for (std::uint32_t id = 0; id < lexer_.candidates.size(); ++id) {
            const Candidate::Role role = lexer_.candidates[id].role;
            const Accept& accept = lexer_.candidates[id].accept;
            if (role == Candidate::Role::ignored) continue;
            const bool wins = winners_.contains({accept.rule, accept.keyword});
            if (wins && (role != Candidate::Role::rule || !determinizer_.was_cut_short(id)))
                continue;
            // The keywords of a rule that never wins need no warnings of their own. Rules may share
            // a table of keywords, and then it is enough that one of them makes each.
            if (accept.keyword && (!winners_.contains({accept.rule}) ||
                                   !settled_keywords_.insert(meaning_of(accept)).second))
                continue;
            if (const std::optional<Dfa> alone = few_.run_alone(id)) {
                add_losses(id, *alone, wins);
            } else if (!wins && !lexicon_.contextual) {
                found_.push_back({Kind::never_wins, accept.rule, accept.keyword});
            }
        }
        for (const Accept& winner : winners_) {
            if (winner.tied_rule && winners_.contains({*winner.tied_rule})) add_bypass(winner);
        }
        return std::move(found_);
    }

private:
    using Kind = Shadowing::Kind;

    std::pair<std::string, TerminalId> meaning_of(const Accept& accept) const {
        const Keyword& keyword = lexicon_.rules[accept.rule].keywords[*accept.keyword];
        return {keyword.text, keyword.terminal};
    }

    // A state's own rule is meant to take precedence over one that the state inherits.
    bool overrides(TokenRuleId winner, TokenRuleId loser, LexerStateId state) const {
        return lexicon_.states[state].kind == inclusive &&
               states_of_[loser].front() == initial_lexer_state &&
               states_of_[winner].front() != initial_lexer_state;
    }

    void add_losses(std::uint32_t id, const Dfa& alone, bool wins) {
        const Accept& loser = lexer_.candidates[id].accept;
        const bool may_be_cut = lexer_.candidates[id].role == Candidate::Role::rule &&
                                !is_catch_all(alone, tables_.alphabet);
        if (wins && !may_be_cut) return;

        std::optional<Shadowing> among_all;
        for (const LexerStateId state : states_of_[loser.rule]) {
            among_all =
                find_loss(loser, alone, tables_.automata[state], tables_.accepts, wins, state);
            if (among_all) break;
        }
        if (!among_all && !wins) among_all = {Kind::never_wins, loser.rule, loser.keyword};
        if (!among_all) return;
        if (lexicon_.contextual && among_all->winner)
            return add_contextual_losses(id, alone, wins, may_be_cut);
        found_.push_back(std::move(*among_all));
    }

    std::optional<TerminalId> terminal_of(const Accept& accept) const {
        const TokenRule& rule = lexicon_.rules[accept.rule];
        return accept.keyword ? rule.keywords[*accept.keyword].terminal : rule.terminal;
    }

    // Under `%contextual`: whether `other` takes part wherever the loser does.
    bool always_competes(const Accept& loser, TokenRuleId other) const {
        const std::optional<TerminalId> terminal = lexicon_.rules[other].terminal;
        return !terminal || terminal == terminal_of(loser) ||
               std::ranges::binary_search(lexicon_.reserved, *terminal);
    }

    // A rule whose terminal is in no production takes part everywhere if it has a callback, and
    // nowhere otherwise. Callbacks can be added later, so `select_shadowings` decides about such a
    // rule.
    bool depends_on_callback(const Accept& loser, TokenRuleId other) const {
        return !always_competes(loser, other) &&
               lexicon_.is_unused(*lexicon_.rules[other].terminal);
    }

    // Under `%contextual`: whether `other` may take part at a place where the loser is wanted. A
    // loser that makes no terminal of the grammar is meant for the places where the other cannot
    // come. `come_together` is the quick or the exact test of NextTerminals.
    bool can_compete(const Accept& loser, TokenRuleId other,
                     bool (NextTerminals::*come_together)(std::string_view, std::string_view)) {
        if (always_competes(loser, other) || depends_on_callback(loser, other)) return true;
        const std::optional<TerminalId> lost = terminal_of(loser);
        return lost && !lexicon_.is_unused(*lost) &&
               (next_terminals_.*come_together)(grammar_.name(*lost),
                                                grammar_.name(*lexicon_.rules[other].terminal));
    }

    // Under `%contextual` a rule loses only to those that can come at the same place, so it is
    // tried against each of them alone. It never wins if, wherever it can come, so can one that
    // always beats it.
    void add_contextual_losses(std::uint32_t id, const Dfa& alone, bool wins, bool may_be_cut) {
        const Accept& loser = lexer_.candidates[id].accept;
        std::optional<Shadowing> never_wins;
        std::optional<Shadowing> cut_short;
        for (const LexerStateId state : states_of_[loser.rule]) {
            std::vector<std::string_view> stronger;
            bool is_beaten = false;
            bool is_earlier = true;
            for (const TokenRuleId other : lexicon_.states[state].rules) {
                is_earlier = is_earlier && other != loser.rule;
                if (is_beaten || (wins && cut_short)) break;
                if (other == loser.rule ||
                    !can_compete(loser, other, &NextTerminals::may_come_together))
                    continue;
                const std::optional<Dfa> both = run_pair(id, other, is_earlier);
                if (!both) continue;
                const auto loss_to_other = [&](bool is_cut) {
                    auto loss = find_loss(loser, alone, *both, few_.accepts(), is_cut, state);
                    return loss && loss->winner == other ? loss : std::nullopt;
                };
                const auto total =
                    wins || wins_in(*both, loser) ? std::nullopt : loss_to_other(false);
                if (depends_on_callback(loser, other)) {
                    if (const auto loss = total || !may_be_cut ? total : loss_to_other(true))
                        found_.push_back(*loss);
                    continue;
                }
                const auto cut = may_be_cut && !cut_short ? loss_to_other(true) : std::nullopt;
                // The exact test can search all the parser's states, so it comes last.
                if ((!total && !cut) ||
                    !can_compete(loser, other, &NextTerminals::can_come_together))
                    continue;
                if (total) {
                    if (!never_wins) never_wins = total;
                    is_beaten = always_competes(loser, other);
                    if (is_beaten) continue;
                    stronger.push_back(grammar_.name(*lexicon_.rules[other].terminal));
                    is_beaten = !next_terminals_.can_come_without(
                        grammar_.name(*terminal_of(loser)), stronger);
                }
                if (cut && !is_beaten) cut_short = cut;
            }
            wins = wins || !is_beaten;
        }
        if (const auto& loss = wins ? cut_short : never_wins) found_.push_back(*loss);
    }

    // The DFA of a candidate and one other rule.
    std::optional<Dfa> run_pair(std::uint32_t id, TokenRuleId other, bool other_is_earlier) {
        const Accept& loser = lexer_.candidates[id].accept;
        std::vector<std::uint32_t> order{*lexer_.of_rule[other], *lexer_.of_rule[loser.rule]};
        if (!other_is_earlier) std::ranges::reverse(order);
        if (loser.keyword) order.push_back(id);
        return few_.run(order);
    }

    bool wins_in(const Dfa& pair, const Accept& candidate) const {
        std::set<Accept> winners;
        add_winners(pair, few_.accepts(), winners);
        return winners.contains({candidate.rule, candidate.keyword});
    }

    // Finds a text that the loser loses in `all`. If it `wins` at times, only a text that is cut
    // short counts.
    std::optional<Shadowing> find_loss(const Accept& loser, const Dfa& alone, const Dfa& all,
                                       const std::vector<Accept>& accepts, bool wins,
                                       LexerStateId state) const {
        const auto loss = search_.find(alone, all, [&](const Loss& one) {
            const TokenRuleId winner = accepts[one.winner].rule;
            return !wins || (one.is_cut_short() && winner != loser.rule &&
                             !overrides(winner, loser.rule, state));
        });
        if (!loss) return std::nullopt;
        Shadowing found{.kind = wins ? Kind::cut_short : Kind::never_wins,
                        .loser = loser.rule,
                        .keyword = loser.keyword,
                        .text = loss->text,
                        .winner_text = loss->winner_text()};
        if (loss->winner > Accept::ignored) found.winner = accepts[loss->winner].rule;
        return found;
    }

    // Notes that a quoted terminal takes a text from a rule, unless that is only a keyword taking
    // its text from the rule for names.
    void add_bypass(const Accept& winner) {
        const TokenRuleId loser = *winner.tied_rule;
        const TokenRule& quoted = lexicon_.rules[winner.rule];
        const bool is_finite = lexer_.patterns[loser].root.max_width != unbounded;
        const bool makes_same = lexicon_.rules[loser].can_make(*quoted.terminal);
        if (!is_finite && !makes_same && has_word_character(quoted.text)) return;
        if (lexicon_.contextual &&
            !can_compete({loser}, winner.rule, &NextTerminals::can_come_together))
            return;
        const std::optional<Dfa> alone = few_.run_alone(*lexer_.of_rule[loser]);
        if (!alone || (!makes_same && is_catch_all(*alone, tables_.alphabet))) return;
        found_.push_back(
            {Kind::bypassed, loser, {}, winner.rule, quoted.text, quoted.text, is_finite});
    }

    static bool has_word_character(std::string_view text) {
        return std::ranges::any_of(text, [](const char& byte) {
            return static_cast<unsigned char>(byte) >= 0x80 || byte == '_' ||
                   is_plain_word({&byte, 1});
        });
    }

    const Lexicon& lexicon_;
    const Grammar& grammar_;
    NextTerminals& next_terminals_;
    const LexerNfa& lexer_;
    const Determinizer& determinizer_;
    const LexerTables& tables_;
    const LossSearch search_;
    Determinizer few_;  // builds the DFAs of one or two candidates
    IdVector<TokenRuleId, std::vector<LexerStateId>> states_of_;
    std::set<Accept> winners_;
    std::set<std::pair<std::string, TerminalId>>
        settled_keywords_;  // those that some rule makes, or that are reported
    std::vector<Shadowing> found_;
};

}  // namespace

std::vector<Shadowing> find_shadowings(const Language& language, const LexerNfa& lexer,
                                       const Classes& classes, const Determinizer& determinizer,
                                       const LexerTables& tables, NextTerminals& next_terminals) {
    return ShadowFinder(language, lexer, classes, determinizer, tables, next_terminals).run();
}

}  // namespace plyx::detail
