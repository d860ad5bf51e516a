#include "compiler/fixits/lexer_fixits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "compiler/regex/lexer_builder.hpp"
#include "frontend/resolve/resolve.hpp"
#include "frontend/warnings/lexer_findings.hpp"
#include "support/text/utf8.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// All the trials of one lexer together may build `trial_cells` cells of DFA tables. Compiling a
// rule costs about as much as `cells_per_rule` of them, and resolving a production
// `cells_per_production`. A trial counts for at least `least_trial_cells`.
constexpr std::size_t cells_per_rule = 500;
constexpr std::size_t cells_per_production = 50;
constexpr std::size_t trial_cells = 2'000'000;
constexpr std::size_t least_trial_cells = 20'000;
constexpr std::size_t max_fixits_shown = 2;

// True if the rule `word` could become a keyword of the rule `host`, and lose nothing by it.
bool is_keyword_of(const Lexicon& lexicon, TokenRuleId word, TokenRuleId host) {
    const TokenRule& rule = lexicon.rules[word];
    const auto are_together = [&](const LexerState& state) {
        return std::ranges::count(state.rules, word) == std::ranges::count(state.rules, host);
    };
    return is_plain_word(rule.text) && rule.terminal && !rule.has_action() &&
           rule.keywords.empty() && !is_plain_word(lexicon.rules[host].text) &&
           lexicon.rules[host].changes.empty() && std::ranges::all_of(lexicon.states, are_together);
}

// Returns the changes worth a trial, with the one that the author most likely meant first.
std::vector<LexerFixIt> propose_fixits(const Language& language, const Shadowing& loss) {
    if (loss.kind == Shadowing::Kind::hidden_alternative) return {LexerFixIt::flag_longest};
    if (!loss.winner) return {};
    const Lexicon& lexicon = language.lexicon;
    const TokenRule& loser = lexicon.rules[loss.loser];
    const TokenRule& winner = lexicon.rules[*loss.winner];
    const bool is_quoted = winner.kind == TokenRule::Kind::quoted;
    const bool are_written = loser.definition && winner.definition && !loss.keyword;

    std::vector<LexerFixIt> fixits;
    const auto propose = [&](bool fits, LexerFixIt fixit) {
        if (fits) fixits.push_back(fixit);
    };
    propose(are_written && is_keyword_of(lexicon, loss.loser, *loss.winner),
            LexerFixIt::loser_as_keyword);
    propose(are_written && is_keyword_of(lexicon, *loss.winner, loss.loser),
            LexerFixIt::winner_as_keyword);
    propose(is_quoted && (loser.has_callback || loser.can_make(*winner.terminal)),
            LexerFixIt::declare_token);
    std::size_t first_size = 0;
    next_code_point(winner.text, first_size);
    propose(is_quoted && first_size == winner.text.size(), LexerFixIt::make_literal);
    // This trial follows every fork of the parser, and `%prefer first` may leave many thousands.
    propose(!lexicon.contextual && !language.grammar.rules.empty() && loser.terminal &&
                !loser.has_callback && !language.grammar.prefers_first,
            LexerFixIt::contextual);
    propose(lexicon.match != Match::longest && loss.winner_text != loss.text,
            LexerFixIt::match_longest);
    propose(are_written, LexerFixIt::loser_before_winner);
    propose(are_written, LexerFixIt::loser_first);
    return fixits;
}

void apply_fixit(const Language& language, const Shadowing& loss, LexerFixIt fixit,
                 Definition& to) {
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
    switch (fixit) {
        case LexerFixIt::loser_as_keyword:
            return make_keyword(loser, winner);
        case LexerFixIt::winner_as_keyword:
            return make_keyword(winner, loser);
        case LexerFixIt::declare_token:
            return to.declared_tokens.push_back({winner.text, true, winner.place});
        case LexerFixIt::make_literal:
            return to.literals.push_back({winner.text, winner.place});
        case LexerFixIt::loser_before_winner:
            return move_loser_to(token_of(winner));
        case LexerFixIt::loser_first:
            return move_loser_to(to.tokens.begin());
        case LexerFixIt::contextual:
            to.contextual = true;
            return;
        case LexerFixIt::match_longest:
            to.match = Match::longest;
            return;
        case LexerFixIt::flag_longest:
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
          next_terminals_(language.grammar, tables.parser) {
        std::size_t cells = cells_per_rule * language.lexicon.rules.size() +
                            cells_per_production * language.grammar.rules.size();
        for (const Dfa& dfa : tables.lexer.automata) cells += dfa.transitions.size();
        trials_left_ = trial_cells / std::max(cells, least_trial_cells);
    }

    void start(const LexerTables& tables) {
        Diagnostics diagnostics;
        resolve(definition_, options_.limits, diagnostics);
        report_lexer_findings(language_, tables, diagnostics);
        before_ = messages_of(diagnostics);
    }

    std::vector<LexerFixIt> fixits_for(const Shadowing& loss) {
        Diagnostics alone;
        report_shadowing(language_, loss, alone);
        std::vector<LexerFixIt> fixits;
        const std::string& message = alone.all()[0].message;
        const bool is_allowed = !before_.contains(message);
        if (is_allowed) return fixits;
        for (const LexerFixIt fixit : propose_fixits(language_, loss)) {
            const bool is_said = fixit == LexerFixIt::loser_first && !fixits.empty() &&
                                 fixits.back() == LexerFixIt::loser_before_winner;
            const std::optional<Messages> after = is_said ? std::nullopt : try_fixit(loss, fixit);
            if (!after || after->contains(message) || !std::ranges::includes(before_, *after))
                continue;
            fixits.push_back(fixit);
            // A fix-it that touches only one rule or one terminal is shown without an alternative.
            if (fixit <= LexerFixIt::declare_token || fixits.size() == max_fixits_shown) break;
        }
        return fixits;
    }

private:
    using Messages = std::multiset<std::string>;

    static Messages messages_of(const Diagnostics& diagnostics) {
        Messages messages;
        for (const Diagnostic& one : diagnostics.all()) messages.insert(one.message);
        return messages;
    }

    // Builds the changed lexer, and returns the warnings that are left. Returns none if it has
    // errors, or if no trials are left.
    std::optional<Messages> try_fixit(const Shadowing& loss, LexerFixIt fixit) {
        if (const auto known = of_whole_lexer_.find(fixit); known != of_whole_lexer_.end())
            return known->second;
        if (trials_left_ == 0) return std::nullopt;
        --trials_left_;

        Definition changed = definition_;
        apply_fixit(language_, loss, fixit, changed);
        Diagnostics diagnostics;
        const Language fixed = resolve(changed, options_.limits, diagnostics);
        const LexerTables tables =
            build_lexer_tables(fixed, next_terminals_, options_, diagnostics);
        std::optional<Messages> left;
        if (diagnostics.error_count() == 0) {
            report_lexer_findings(fixed, tables, diagnostics);
            left = messages_of(diagnostics);
        }
        if (fixit == LexerFixIt::contextual || fixit == LexerFixIt::match_longest ||
            fixit == LexerFixIt::flag_longest)
            of_whole_lexer_.emplace(fixit, left);
        return left;
    }

    const Definition& definition_;
    const Language& language_;
    const BuildOptions& options_;
    NextTerminals next_terminals_;  // No fix-it changes the productions, so it serves every trial.
    std::size_t trials_left_;
    Messages before_;
    std::map<LexerFixIt, std::optional<Messages>> of_whole_lexer_;
};

}  // namespace

void add_lexer_fixits(const Definition& definition, const Language& language, TableSet& tables,
                      const BuildOptions& options) {
    if (tables.lexer.shadowings.empty()) return;
    LexerTrials trials(definition, language, tables, options);
    const std::vector<std::size_t> selected = select_shadowings(language.lexicon, tables.lexer);
    if (!selected.empty()) trials.start(tables.lexer);
    for (const std::size_t index : selected)
        tables.lexer.shadowings[index].fixits = trials.fixits_for(tables.lexer.shadowings[index]);
}

}  // namespace plyx::detail
