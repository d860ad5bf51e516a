#include "findings/lexer_findings.hpp"

#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// Why the loser does not get `loss.text`.
std::string describe_winner(const Lexicon& lexicon, const LexerTables& tables,
                            const Shadowing& loss) {
    if (loss.winner == Accept::ignored)
        return compose("the state ignores {}", short_repr(loss.winner_text));
    if (loss.winner == Accept::nothing) {
        return loss.loser.keyword
                   ? compose("{} does not match it", lexicon.rules[loss.loser.rule].name)
                   : "it matches no text";
    }
    const TokenRule& winner = lexicon.rules[tables.accepts[loss.winner].rule];
    return compose("{} ({}) takes {}{}", winner.name, winner.place.file_and_line(),
                   short_repr(loss.winner_text),
                   loss.winner_text == loss.text ? "" : " of " + short_repr(loss.text));
}

std::string suggest_cure(const Lexicon& lexicon, const TokenRule& loser, const TokenRule& winner,
                         const Shadowing& loss) {
    if (winner.kind == TokenRule::Kind::quoted || loser.kind != TokenRule::Kind::pattern) {
        return "a text has one terminal: use the same one everywhere";
    }
    if (loss.text == loser.text && loss.text == loss.winner_text && loss.text != winner.text) {
        return compose("make {} one of the `keywords` of {}", short_repr(loss.text), winner.name);
    }
    const bool winner_is_word = loss.winner_text == winner.text && is_plain_word(winner.text);
    if (winner_is_word && is_plain_word(loss.text) && loser.text != loss.text) {
        return compose("make {} one of the `keywords` of {}", short_repr(winner.text), loser.name);
    }
    const std::string earlier = lexicon.match == Match::ply
                                    ? compose("`%match ordered` with {} first", loser.name)
                                    : compose("register {} first", loser.name);
    return loss.text == loss.winner_text ? "the cure: " + earlier
                                         : "the cure: `%match longest`, or " + earlier;
}

// Skipping a text in two pieces is as good as skipping it in one.
bool is_harmless(const TokenRule& loser, const TokenRule& winner, const Shadowing& loss) {
    const bool is_blank = loss.text.find_first_not_of(" \t\r\n\f\v") == std::string::npos;
    return !loss.never_wins && is_blank &&
           (!loser.terminal || !winner.terminal || loser.terminal == winner.terminal);
}

}  // namespace

void report_lexer_findings(const Lexicon& lexicon, const Grammar& grammar,
                           const LexerTables& tables, Diagnostics& diagnostics) {
    for (const Shadowing& loss : tables.shadowings) {
        const TokenRule& loser = lexicon.rules[loss.loser.rule];
        const TokenRule* winner = loss.winner > Accept::ignored
                                      ? &lexicon.rules[tables.accepts[loss.winner].rule]
                                      : nullptr;
        if (winner != nullptr && is_harmless(loser, *winner, loss)) continue;
        const std::string cause = describe_winner(lexicon, tables, loss);
        if (loss.loser.keyword) {
            const Keyword& keyword = loser.keywords[*loss.loser.keyword];
            diagnostics.warning(
                keyword.place, "shadowed",
                compose("the keyword {} never makes {}: {}", short_repr(keyword.text),
                        grammar.name(keyword.terminal), cause));
            continue;
        }
        Diagnostic& warning =
            diagnostics.warning(loser.place, "shadowed",
                                compose("{} {}: {}", loser.name,
                                        loss.never_wins ? "can never win" : "is cut short", cause));
        if (winner != nullptr) warning.notes.push_back(suggest_cure(lexicon, loser, *winner, loss));
    }
}

}  // namespace plyx::detail
