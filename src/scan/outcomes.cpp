#include "scan/outcomes.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace plyx::detail {
namespace {

// The indenter counts the brackets, and a rule may match one among other things.
IdVector<TokenRuleId, bool> find_bracket_rules(const Lexicon& lexicon, const LexerTables& tables) {
    IdVector<TokenRuleId, bool> matches_bracket(lexicon.rules.size());
    if (!lexicon.indent) return matches_bracket;
    for (const Dfa& dfa : tables.automata) {
        for (const char bracket : std::string_view("()[]{}")) {
            const std::uint32_t first = tables.alphabet.class_of(static_cast<char32_t>(bracket));
            std::uint32_t tried = Dfa::dead;
            for (const std::uint32_t start : dfa.starts) {
                const std::uint32_t state = dfa.next(start, first);
                if (std::exchange(tried, state) == state) continue;
                for (std::uint32_t next = 0; next < dfa.width; ++next) {
                    const std::uint32_t accept = dfa.accept(state, next);
                    if (accept > Accept::ignored)
                        matches_bracket[tables.accepts[accept].rule] = true;
                }
            }
        }
    }
    return matches_bracket;
}

// The driver may not go by a guess at these, even where it could shift them or reduce for them: a
// rival's callback can make anything of its token, and must run before those reductions.
IdVector<TerminalId, bool> find_unguessable(const Lexicon& lexicon, const LexerTables& tables) {
    const auto has_callback = [&](TokenRuleId rule) { return lexicon.rules[rule].has_callback; };
    IdVector<TerminalId, bool> is_unguessable(lexicon.terminal_count);
    for (const std::vector<TokenContest>& of_state : tables.contests) {
        for (const TokenContest& contest : of_state) {
            if (contest.can_be_outrun || std::ranges::any_of(contest.rules, has_callback))
                is_unguessable[contest.terminal] = true;
        }
    }
    return is_unguessable;
}

}  // namespace

Outcomes::Outcomes(const Lexicon& lexicon, const LexerTables& tables, bool shows_dropped)
    : first_special_(static_cast<std::uint32_t>(lexicon.terminal_count)),
      specials_{{Special::Kind::no_match}, {Special::Kind::end_of_text}},
      of_accept_{no_match(), Hit::dropped} {
    const auto matches_bracket = find_bracket_rules(lexicon, tables);
    const auto is_unguessable = find_unguessable(lexicon, tables);
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        const auto making = [&](std::optional<TerminalId> terminal) {
            const bool is_for_indenter =
                lexicon.indent && terminal &&
                (matches_bracket[id] || terminal == lexicon.indent->newline);
            if (rule.acts() || is_for_indenter ||
                (terminal ? is_unguessable[*terminal] : shows_dropped))
                return add({Special::Kind::rule, id, terminal});
            return terminal ? terminal->index : Hit::dropped;
        };
        first_of_rule_.add(of_rule_.size());
        of_rule_.push_back(making(rule.terminal));
        for (const Keyword& keyword : rule.keywords) of_rule_.push_back(making(keyword.terminal));
        giving_up_.add(add({Special::Kind::gave_up, id}));
    }
    of_quick_scan_ = {Hit::undecided, Hit::dropped};
    for (const Accept& accept : std::span(tables.accepts).subspan(of_accept_.size())) {
        of_accept_.push_back(of_rule(accept.rule, accept.keyword));
        of_quick_scan_.push_back(accept.trails ? Hit::undecided : of_accept_.back());
    }
}

std::uint32_t Outcomes::add(Special special) {
    specials_.push_back(special);
    return first_special_ + static_cast<std::uint32_t>(specials_.size() - 1);
}

}  // namespace plyx::detail
