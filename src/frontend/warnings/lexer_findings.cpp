#include "frontend/warnings/lexer_findings.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail {
namespace {

using LossKind = Shadowing::Kind;

std::optional<TerminalId> terminal_lost(const Lexicon& lexicon, const Shadowing& loss) {
    const TokenRule& loser = lexicon.rules[loss.loser];
    return loss.keyword ? loser.keywords[*loss.keyword].terminal : loser.terminal;
}

bool is_harmless(const Lexicon& lexicon, const Shadowing& loss) {
    const TokenRule& loser = lexicon.rules[loss.loser];
    const TokenRule& winner = lexicon.rules[*loss.winner];
    switch (loss.kind) {
        case LossKind::never_wins:
            // PLY's way to give a literal an action is a rule that makes the same terminal.
            return loser.kind == TokenRule::Kind::literal &&
                   (winner.can_make(*loser.terminal) || (winner.has_callback && winner.terminal &&
                                                         lexicon.is_unused(*winner.terminal)));
        case LossKind::cut_short:
            // Skipping a text in two pieces is as good as skipping it in one.
            return loss.text.find_first_not_of(" \t\r\n\f\v") == std::string::npos &&
                   (!loser.terminal || !winner.terminal || loser.terminal == winner.terminal);
        case LossKind::hidden_alternative:
            return !loser.terminal && !loser.has_action() &&
                   loss.text.find_first_not_of(" \t\r\n\f\v") == std::string::npos;
        case LossKind::bypassed:
            break;
    }
    // A rule for any run of signs, with a terminal of its own, is meant to leave some to others.
    const bool is_general = !loss.is_finite && loser.changes.empty() && loser.terminal &&
                            !lexicon.is_unused(*loser.terminal) &&
                            !loser.can_make(*winner.terminal);
    return !loser.has_action() || is_general;
}

// Under `%contextual`, a rule whose terminal is in no production competes only if it has a
// callback.
bool winner_never_competes(const Lexicon& lexicon, const Shadowing& loss) {
    const TokenRule& winner = lexicon.rules[*loss.winner];
    return !lexicon.competes_everywhere(winner, winner.terminal) &&
           lexicon.is_unused(*winner.terminal) && winner.terminal != terminal_lost(lexicon, loss);
}

// Says why the loser does not get `loss.text`.
std::string describe_winner(const Lexicon& lexicon, const Shadowing& loss) {
    const std::string taken = short_repr(loss.winner_text) +
                              (loss.winner_text == loss.text ? "" : " of " + short_repr(loss.text));
    if (loss.kind == LossKind::hidden_alternative) return "it takes " + taken;
    if (loss.winner) {
        const TokenRule& winner = lexicon.rules[*loss.winner];
        return compose("{} ({}) takes {}", winner.name, winner.place.file_and_line(), taken);
    }
    if (!loss.winner_text.empty())
        return compose("the state ignores {}", short_repr(loss.winner_text));
    return loss.keyword ? compose("{} does not match it", lexicon.rules[loss.loser].name)
                        : "it matches no text";
}

std::string describe_loss(const Language& language, const Shadowing& loss) {
    const TokenRule& loser = language.lexicon.rules[loss.loser];
    if (loss.keyword) {
        const Keyword& keyword = loser.keywords[*loss.keyword];
        return compose("the keyword {} never makes {}", short_repr(keyword.text),
                       language.grammar.name(keyword.terminal));
    }
    if (loss.kind == LossKind::never_wins) return loser.name + " can never win";
    if (loss.kind == LossKind::cut_short) return loser.name + " is cut short";
    if (loss.kind == LossKind::hidden_alternative)
        return compose("in {}, an earlier alternative hides a later one", loser.name);
    return compose("the {} of {} does not run for {}", loser.has_callback ? "callback" : "action",
                   loser.name, short_repr(loss.text));
}

std::string describe_fixit(const Lexicon& lexicon, const Shadowing& loss, LexerFixIt fixit) {
    const TokenRule& loser = lexicon.rules[loss.loser];
    const TokenRule& winner = lexicon.rules[*loss.winner];
    const auto as_keyword = [](const TokenRule& word, const TokenRule& host) {
        return compose("make {} one of the `keywords` of {}, in place of {}", short_repr(word.text),
                       host.name, word.name);
    };
    const auto in_order = [&](const std::string& where) {
        return compose(
            lexicon.match == Match::ply ? "`%match ordered` with {} {}" : "register {} {}",
            loser.name, where);
    };
    switch (fixit) {
        case LexerFixIt::loser_as_keyword:
            return as_keyword(loser, winner);
        case LexerFixIt::winner_as_keyword:
            return as_keyword(winner, loser);
        case LexerFixIt::declare_token:
            return compose("`%tokens {}`", python_repr(winner.text));
        case LexerFixIt::make_literal:
            return compose("`%literals {}`", python_repr(winner.text));
        case LexerFixIt::contextual:
            return "`%contextual`";
        case LexerFixIt::match_longest:
            return "`%match longest`";
        case LexerFixIt::loser_before_winner:
            return in_order("before " + winner.name);
        case LexerFixIt::loser_first:
            return in_order("first");
        case LexerFixIt::flag_longest:
            break;
    }
    return "`%flags longest`";
}

}  // namespace

std::vector<std::size_t> select_shadowings(const Lexicon& lexicon, const LexerTables& tables) {
    std::vector<std::size_t> selected;
    std::set<std::pair<TokenRuleId, std::optional<std::uint32_t>>> losers;
    for (std::size_t index = 0; index < tables.shadowings.size(); ++index) {
        const Shadowing& loss = tables.shadowings[index];
        if (loss.winner && is_harmless(lexicon, loss)) continue;
        const bool is_among_rules = loss.kind <= LossKind::cut_short;
        if (is_among_rules && losers.contains({loss.loser, loss.keyword})) continue;
        if (lexicon.contextual && loss.winner && loss.winner != loss.loser &&
            winner_never_competes(lexicon, loss))
            continue;
        if (is_among_rules) losers.emplace(loss.loser, loss.keyword);
        selected.push_back(index);
    }
    return selected;
}

void report_shadowing(const Language& language, const Shadowing& loss, Diagnostics& diagnostics) {
    const Lexicon& lexicon = language.lexicon;
    const TokenRule& loser = lexicon.rules[loss.loser];
    std::vector<std::string> subjects{loser.name};
    for (const auto terminal :
         {terminal_lost(lexicon, loss),
          loss.winner ? lexicon.rules[*loss.winner].terminal : std::nullopt}) {
        if (terminal) subjects.push_back(language.grammar.name(*terminal));
    }
    if (loss.winner) subjects.push_back(lexicon.rules[*loss.winner].name);
    Diagnostic& warning = diagnostics.warning(
        loss.keyword ? loser.keywords[*loss.keyword].place : loser.place, "shadowed",
        describe_loss(language, loss) + ": " + describe_winner(lexicon, loss), subjects);

    std::string fixits;
    for (const LexerFixIt fixit : loss.fixits)
        fixits += (fixits.empty() ? "the cure: " : ", or ") + describe_fixit(lexicon, loss, fixit);
    if (!fixits.empty()) return warning.notes.push_back(std::move(fixits));
    if (loss.kind == LossKind::hidden_alternative) {
        warning.notes.emplace_back(
            "without `%flags longest` the first alternative that matches wins, not the longest");
    } else if (loss.winner && lexicon.rules[*loss.winner].kind == TokenRule::Kind::quoted) {
        warning.notes.emplace_back(
            "a quoted terminal makes its own token, unless `%tokens` names it");
    }
}

void report_lexer_findings(const Language& language, const LexerTables& tables,
                           Diagnostics& diagnostics) {
    for (const std::size_t index : select_shadowings(language.lexicon, tables))
        report_shadowing(language, tables.shadowings[index], diagnostics);
}

}  // namespace plyx::detail
