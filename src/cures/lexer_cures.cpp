#include "cures/lexer_cures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "findings/lexer_findings.hpp"
#include "findings/meetings.hpp"
#include "grammar/resolve.hpp"
#include "regex/lexer_builder.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// All the trials of a lexer may build this many cells of the DFA. A rule costs about as much as
// `cells_per_rule`, and a trial counts for at least `least_trial_cells`.
constexpr std::size_t cells_per_rule = 500;
constexpr std::size_t trial_cells = 2'000'000;
constexpr std::size_t least_trial_cells = 20'000;
constexpr std::size_t max_cures_shown = 2;

// Whether the rule could be a keyword of `host` with no loss.
bool is_keyword_of(const Lexicon& lexicon, TokenRuleId word, TokenRuleId host) {
    const TokenRule& rule = lexicon.rules[word];
    const auto are_together = [&](const LexerState& state) {
        return std::ranges::count(state.rules, word) == std::ranges::count(state.rules, host);
    };
    return is_plain_word(rule.text) && rule.terminal && !rule.acts() && rule.keywords.empty() &&
           !is_plain_word(lexicon.rules[host].text) && lexicon.rules[host].changes.empty() &&
           std::ranges::all_of(lexicon.states, are_together);
}

// The likeliest to be what was meant come first.
std::vector<LexerCure> propose_cures(const Language& language, const Shadowing& loss) {
    if (loss.kind == Shadowing::Kind::hidden_alternative) return {LexerCure::flag_longest};
    if (!loss.winner) return {};
    const Lexicon& lexicon = language.lexicon;
    const TokenRule& loser = lexicon.rules[loss.loser];
    const TokenRule& winner = lexicon.rules[*loss.winner];
    const bool is_quoted = winner.kind == TokenRule::Kind::quoted;
    const bool are_written = loser.definition && winner.definition && !loss.keyword;

    std::vector<LexerCure> cures;
    const auto propose = [&](bool fits, LexerCure cure) {
        if (fits) cures.push_back(cure);
    };
    propose(are_written && is_keyword_of(lexicon, loss.loser, *loss.winner),
            LexerCure::loser_as_keyword);
    propose(are_written && is_keyword_of(lexicon, *loss.winner, loss.loser),
            LexerCure::winner_as_keyword);
    propose(is_quoted && (loser.has_callback || loser.can_make(*winner.terminal)),
            LexerCure::declare_token);
    std::size_t first_size = 0;
    next_code_point(winner.text, first_size);
    propose(is_quoted && first_size == winner.text.size(), LexerCure::make_literal);
    propose(!lexicon.contextual && !language.grammar.rules.empty() && loser.terminal &&
                !loser.has_callback,
            LexerCure::contextual);
    propose(lexicon.match != Match::longest && loss.winner_text != loss.text,
            LexerCure::match_longest);
    propose(are_written, LexerCure::loser_before_winner);
    propose(are_written, LexerCure::loser_first);
    return cures;
}

void apply_cure(const Language& language, const Shadowing& loss, LexerCure cure, Definition& to) {
    const TokenRule& loser = language.lexicon.rules[loss.loser];
    const TokenRule& winner = language.lexicon.rules[*loss.winner];
    const auto token_of = [&](const TokenRule& rule) {
        return to.tokens.begin() + static_cast<std::ptrdiff_t>(*rule.definition);
    };
    const auto make_keyword = [&](const TokenRule& word, const TokenRule& host) {
        token_of(host)->keywords.push_back(
            {{language.grammar.name(*word.terminal), token_of(word)->name.place}, word.text});
        to.tokens.erase(token_of(word));
    };
    const auto move_loser_to = [&](auto place) {
        if (language.lexicon.match == Match::ply) to.match = Match::ordered;
        if (place < token_of(loser)) std::rotate(place, token_of(loser), token_of(loser) + 1);
    };
    switch (cure) {
        case LexerCure::loser_as_keyword:
            return make_keyword(loser, winner);
        case LexerCure::winner_as_keyword:
            return make_keyword(winner, loser);
        case LexerCure::declare_token:
            return to.declared_tokens.push_back({winner.text, true, winner.place});
        case LexerCure::make_literal:
            return to.literals.push_back({winner.text, winner.place});
        case LexerCure::loser_before_winner:
            return move_loser_to(token_of(winner));
        case LexerCure::loser_first:
            return move_loser_to(to.tokens.begin());
        case LexerCure::contextual:
            to.contextual = true;
            return;
        case LexerCure::match_longest:
            to.match = Match::longest;
            return;
        case LexerCure::flag_longest:
            if (!to.flags) to.flags.emplace();
            if (language.lexicon.flags.verbose) to.flags->push_back({"verbose", to.place});
            to.flags->push_back({"longest", to.place});
    }
}

class LexerTrials {
public:
    LexerTrials(const Definition& definition, const Language& language, const TableSet& tables,
                const BuildOptions& options)
        : definition_(definition),
          language_(language),
          options_(options),
          meetings_(language.grammar, tables.parser) {
        std::size_t cells = cells_per_rule * language.lexicon.rules.size();
        for (const Dfa& dfa : tables.lexer.automata) cells += dfa.transitions.size();
        trials_left_ = trial_cells / std::max(cells, least_trial_cells);
        for (const TerminalId id : language.grammar.terminals.ids())
            terminals_.emplace(language.grammar.name(id), id);
    }

    // Cures renumber the terminals of `of`, but leave the productions as they are.
    CanMeet can_meet(const Grammar& of) {
        return [this, &of](TerminalId one, TerminalId other) {
            return meetings_.can_meet(terminals_.at(of.name(one)), terminals_.at(of.name(other)));
        };
    }

    void start(const LexerTables& tables) {
        Diagnostics diagnostics;
        resolve(definition_, options_.limits, diagnostics);
        report_lexer_findings(language_, tables, can_meet(language_.grammar), diagnostics);
        before_ = messages_of(diagnostics);
    }

    std::vector<LexerCure> cures_for(const Shadowing& loss) {
        Diagnostics alone;
        report_shadowing(language_, loss, alone);
        std::vector<LexerCure> cures;
        const std::string& message = alone.all()[0].message;
        const bool is_allowed = !before_.contains(message);
        if (is_allowed) return cures;
        for (const LexerCure cure : propose_cures(language_, loss)) {
            const bool is_said = cure == LexerCure::loser_first && !cures.empty() &&
                                 cures.back() == LexerCure::loser_before_winner;
            const std::optional<Messages> after = is_said ? std::nullopt : try_cure(loss, cure);
            if (!after || after->contains(message) || !std::ranges::includes(before_, *after))
                continue;
            cures.push_back(cure);
            // Those that are about one rule or one terminal need no second.
            if (cure <= LexerCure::declare_token || cures.size() == max_cures_shown) break;
        }
        return cures;
    }

private:
    using Messages = std::multiset<std::string>;

    static Messages messages_of(const Diagnostics& diagnostics) {
        Messages messages;
        for (const Diagnostic& one : diagnostics.all()) messages.insert(one.message);
        return messages;
    }

    // The warnings that are left. Nothing if there are errors, or no trials are left.
    std::optional<Messages> try_cure(const Shadowing& loss, LexerCure cure) {
        if (const auto known = of_whole_lexer_.find(cure); known != of_whole_lexer_.end())
            return known->second;
        if (trials_left_ == 0) return std::nullopt;
        --trials_left_;

        Definition changed = definition_;
        apply_cure(language_, loss, cure, changed);
        Diagnostics diagnostics;
        const Language cured = resolve(changed, options_.limits, diagnostics);
        const LexerTables tables = build_lexer_tables(cured.lexicon, options_, diagnostics);
        std::optional<Messages> left;
        if (diagnostics.error_count() == 0) {
            report_lexer_findings(cured, tables, can_meet(cured.grammar), diagnostics);
            left = messages_of(diagnostics);
        }
        if (cure == LexerCure::contextual || cure == LexerCure::match_longest ||
            cure == LexerCure::flag_longest)
            of_whole_lexer_.emplace(cure, left);
        return left;
    }

    const Definition& definition_;
    const Language& language_;
    const BuildOptions& options_;
    Meetings meetings_;
    std::map<std::string_view, TerminalId> terminals_;
    std::size_t trials_left_;
    Messages before_;
    std::map<LexerCure, std::optional<Messages>> of_whole_lexer_;
};

}  // namespace

void add_lexer_cures(const Definition& definition, const Language& language, TableSet& tables,
                     const BuildOptions& options) {
    if (tables.lexer.shadowings.empty()) return;
    LexerTrials trials(definition, language, tables, options);
    const std::vector<std::size_t> selected =
        select_shadowings(language.lexicon, tables.lexer, trials.can_meet(language.grammar));
    if (!selected.empty()) trials.start(tables.lexer);
    for (const std::size_t index : selected)
        tables.lexer.shadowings[index].cures = trials.cures_for(tables.lexer.shadowings[index]);
}

}  // namespace plyx::detail
