#include "runtime/scanner/outcomes.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace plyx::detail {
namespace {

// The one character that each terminal stands for, or zero if it has several texts or a longer one.
IdVector<TerminalId, char> find_only_characters(const Lexicon& lexicon, const LexerTables& tables) {
    IdVector<TerminalId, char> only(lexicon.terminal_count);
    IdVector<TerminalId, bool> is_made(lexicon.terminal_count);
    const auto add_text = [&](TerminalId terminal, char character) {
        only[terminal] = !is_made[terminal] || only[terminal] == character ? character : '\0';
        is_made[terminal] = true;
    };
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        if (rule.terminal) add_text(*rule.terminal, tables.traits[id].only_character);
        for (const Keyword& keyword : rule.keywords)
            add_text(keyword.terminal, keyword.text.size() == 1 ? keyword.text[0] : '\0');
    }
    return only;
}

IdVector<TerminalId, int> find_brackets(const Lexicon& lexicon, const LexerTables& tables) {
    if (!lexicon.indent) return {};
    IdVector<TerminalId, char> signs(lexicon.terminal_count);
    if (!lexicon.indent->lists_brackets) signs = find_only_characters(lexicon, tables);
    for (const auto [terminal, sign] : lexicon.indent->brackets) signs[terminal] = sign;

    IdVector<TerminalId, int> brackets(lexicon.terminal_count);
    for (const std::string_view pair : {"()", "[]", "{}"}) {
        // A bracket that nothing can close would join all the lines after it.
        if (std::ranges::count(signs, pair[0]) == 0 || std::ranges::count(signs, pair[1]) == 0)
            continue;
        for (const TerminalId terminal : signs.ids()) {
            if (signs[terminal] == pair[0]) brackets[terminal] = 1;
            if (signs[terminal] == pair[1]) brackets[terminal] = -1;
        }
    }
    return brackets;
}

// Finds the terminals that must always go through the choice of `%contextual`. Usually the parser
// keeps the winner among all rules if it can shift it. That is wrong if a longer match may replace
// the winner, or if another rule's callback may have to run before any reduction.
IdVector<TerminalId, bool> find_always_chosen(const Lexicon& lexicon, const LexerTables& tables) {
    const auto has_callback = [&](TokenRuleId rule) { return lexicon.rules[rule].has_callback; };
    IdVector<TerminalId, bool> is_always_chosen(lexicon.terminal_count);
    for (const std::vector<TokenConflict>& of_state : tables.conflicts) {
        for (const TokenConflict& conflict : of_state) {
            if (conflict.hides_longer_match || std::ranges::any_of(conflict.rules, has_callback))
                is_always_chosen[conflict.terminal] = true;
        }
    }
    return is_always_chosen;
}

}  // namespace

Outcomes::Outcomes(const Lexicon& lexicon, const LexerTables& tables, bool shows_dropped)
    : first_special_(static_cast<std::uint32_t>(lexicon.terminal_count)),
      brackets_(find_brackets(lexicon, tables)),
      specials_{{Special::Kind::no_match}, {Special::Kind::end_of_text}},
      of_accept_{no_match(), TokenMatch::dropped} {
    const auto is_always_chosen = find_always_chosen(lexicon, tables);
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        const auto making = [&](std::optional<TerminalId> terminal) {
            // The indenter must see line breaks, brackets, and dropped text that can hide a line
            // break.
            const bool is_for_indenter =
                lexicon.indent &&
                (terminal ? brackets_[*terminal] != 0 || terminal == lexicon.indent->newline
                          : tables.traits[id].spans_lines);
            if (rule.has_action() || is_for_indenter ||
                (terminal && lexicon.depends_on_previous(*terminal)) ||
                (terminal ? is_always_chosen[*terminal] : shows_dropped))
                return add({Special::Kind::rule, id, terminal});
            return terminal ? terminal->index : TokenMatch::dropped;
        };
        first_of_rule_.add(of_rule_.size());
        of_rule_.push_back(making(rule.terminal));
        for (const Keyword& keyword : rule.keywords) of_rule_.push_back(making(keyword.terminal));
        giving_up_.add(add({Special::Kind::gave_up, id}));
    }
    for_fast_scan_ = {TokenMatch::undecided, TokenMatch::dropped};
    for (const Accept& accept : std::span(tables.accepts).subspan(of_accept_.size())) {
        of_accept_.push_back(of_rule(accept.rule, accept.keyword));
        for_fast_scan_.push_back(accept.has_trailing_context ? TokenMatch::undecided
                                                             : of_accept_.back());
    }
}

std::uint32_t Outcomes::add(Special special) {
    specials_.push_back(special);
    return first_special_ + static_cast<std::uint32_t>(specials_.size() - 1);
}

}  // namespace plyx::detail
