#include "regex/shadowing.hpp"

#include <algorithm>
#include <set>

#include "regex/loss_search.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// A rule wins with each of its keywords.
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
    for (const auto& suspects : dfa.suspect_lists) {
        for (const TokenRuleId rule : suspects) winners.insert({rule});
    }
}

class ShadowFinder {
public:
    ShadowFinder(const Lexicon& lexicon, const Contenders& contenders, const Classes& classes,
                 const Determinizer& determinizer, const LexerTables& tables)
        : lexicon_(lexicon),
          contenders_(contenders),
          determinizer_(determinizer),
          tables_(tables),
          search_(tables.alphabet, lexicon.flags.bytes),
          few_(contenders, classes, lexicon.match,
               {LossSearch::max_states, determinizer.allowance().cancel}),
          states_of_(lexicon.rules.size()) {
        for (const LexerStateId state : lexicon.states.ids()) {
            add_winners(tables.automata[state], tables.accepts, winners_);
            for (const TokenRuleId rule : lexicon.states[state].rules)
                states_of_[rule].push_back(state);
        }
        for (const Accept& winner : winners_) {
            if (winner.keyword) settled_keywords_.insert(meaning_of(winner));
        }
    }

    std::vector<Shadowing> run() && {
        for (std::uint32_t id = 0; id < contenders_.all.size(); ++id) {
            const Contender::Role role = contenders_.all[id].role;
            const Accept& accept = contenders_.all[id].accept;
            if (role == Contender::Role::ignored) continue;
            const bool wins = winners_.contains({accept.rule, accept.keyword});
            if (wins && (role != Contender::Role::rule || !determinizer_.was_cut_short(id)))
                continue;
            // The keywords of a rule that never wins need no warnings of their own. Rules may share
            // a table of keywords, and then it is enough that one of them makes each.
            if (accept.keyword && (!winners_.contains({accept.rule}) ||
                                   !settled_keywords_.insert(meaning_of(accept)).second))
                continue;
            try {
                add_losses(id, wins);
            } catch (const DfaTooLarge&) {
                if (!wins && !lexicon_.contextual)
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

    void add_losses(std::uint32_t id, bool wins) {
        const Accept& loser = contenders_.all[id].accept;
        const Dfa alone = few_.run_alone(id);
        const bool may_be_cut = contenders_.all[id].role == Contender::Role::rule &&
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
        if (lexicon_.contextual && among_all->winner) return add_duels(id, alone, may_be_cut);
        found_.push_back(std::move(*among_all));
    }

    // Under `%contextual` only a rival that can come at the same place counts, and the parser's
    // tables will tell which those are. So each is tried by itself.
    void add_duels(std::uint32_t id, const Dfa& alone, bool may_be_cut) {
        const Accept& loser = contenders_.all[id].accept;
        std::set<TokenRuleId> tried{loser.rule};
        for (const LexerStateId state : states_of_[loser.rule]) {
            bool is_earlier = true;
            for (const TokenRuleId rival : lexicon_.states[state].rules) {
                is_earlier = is_earlier && rival != loser.rule;
                if (!contenders_.of_rule[rival] || !tried.insert(rival).second) continue;
                std::vector<std::uint32_t> order{*contenders_.of_rule[rival],
                                                 *contenders_.of_rule[loser.rule]};
                if (!is_earlier) std::ranges::reverse(order);
                if (loser.keyword) order.push_back(id);
                const Dfa both = few_.run(order);
                std::set<Accept> winners;
                add_winners(both, few_.accepts(), winners);
                const bool wins = winners.contains({loser.rule, loser.keyword});
                if (wins && !may_be_cut) continue;
                auto loss = find_loss(loser, alone, both, few_.accepts(), wins, state);
                if (loss && loss->winner == rival) found_.push_back(std::move(*loss));
            }
        }
    }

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

    // That a keyword takes its text from the rule for names is no news.
    void add_bypass(const Accept& winner) {
        const TokenRuleId loser = *winner.tied_rule;
        const TokenRule& quoted = lexicon_.rules[winner.rule];
        const bool is_finite = contenders_.patterns[loser].root.max_width != unbounded;
        const bool makes_same = lexicon_.rules[loser].can_make(*quoted.terminal);
        if (!is_finite && !makes_same && has_word_character(quoted.text)) return;
        try {
            const Dfa alone = few_.run_alone(*contenders_.of_rule[loser]);
            if (!makes_same && is_catch_all(alone, tables_.alphabet)) return;
        } catch (const DfaTooLarge&) {
            return;
        }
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
    const Contenders& contenders_;
    const Determinizer& determinizer_;
    const LexerTables& tables_;
    const LossSearch search_;
    Determinizer few_;  // for one or two contenders
    IdVector<TokenRuleId, std::vector<LexerStateId>> states_of_;
    std::set<Accept> winners_;
    std::set<std::pair<std::string, TerminalId>> settled_keywords_;  // made, or reported
    std::vector<Shadowing> found_;
};

}  // namespace

std::vector<Shadowing> find_shadowings(const Lexicon& lexicon, const Contenders& contenders,
                                       const Classes& classes, const Determinizer& determinizer,
                                       const LexerTables& tables) {
    return ShadowFinder(lexicon, contenders, classes, determinizer, tables).run();
}

}  // namespace plyx::detail
