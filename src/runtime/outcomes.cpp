#include "runtime/outcomes.hpp"

#include <span>

namespace plyx::detail {

Outcomes::Outcomes(const Lexicon& lexicon, const LexerTables& tables)
    : first_special_(static_cast<std::int32_t>(lexicon.terminal_count)),
      specials_{
          {Special::Kind::no_match}, {Special::Kind::end_of_text}, {Special::Kind::undecided}},
      of_accept_{of(Special::Kind::no_match), dropped} {
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        const auto making = [&](std::optional<TerminalId> terminal) {
            if (rule.acts()) return add({Special::Kind::acting_rule, id, terminal});
            return terminal ? static_cast<std::int32_t>(terminal->index) : dropped;
        };
        first_of_rule_.add(of_rule_.size());
        of_rule_.push_back(making(rule.terminal));
        for (const Keyword& keyword : rule.keywords) of_rule_.push_back(making(keyword.terminal));
        giving_up_.add(add({Special::Kind::gave_up, id}));
    }
    for (const Accept& accept : std::span(tables.accepts).subspan(of_accept_.size())) {
        of_accept_.push_back(of_rule(accept.rule, accept.keyword));
    }
}

std::int32_t Outcomes::add(Special special) {
    specials_.push_back(special);
    return first_special_ + static_cast<std::int32_t>(specials_.size() - 1);
}

}  // namespace plyx::detail
