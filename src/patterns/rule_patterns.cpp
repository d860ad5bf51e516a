#include "patterns/rule_patterns.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

bool spells(const Spellings& keyword, Subject word) {
    std::size_t offset = 0;
    for (const std::vector<std::uint32_t>& spellings : keyword) {
        const auto [value, size] = word.at(offset);
        const std::uint32_t character = value == final_newline ? '\n' : value;
        if (std::ranges::count(spellings, character) == 0) return false;
        offset += size;
    }
    return offset == word.text.size();
}

}  // namespace

RulePatterns::RulePatterns(const Lexicon& lexicon, const LexerTables& tables,
                           MakeBacktracker make_backtracker)
    : lexicon_(lexicon),
      tables_(tables),
      make_backtracker_(make_backtracker),
      compiled_(tables.patterns.size()) {}

const Backtracker* RulePatterns::backtracker_of(const RulePattern& pattern) const {
    Compiled& entry = compiled_[static_cast<std::size_t>(&pattern - tables_.patterns.data())];
    std::call_once(entry.is_filled, [&] {
        if (make_backtracker_ != nullptr)
            entry.backtracker = make_backtracker_(pattern.boost_pattern);
    });
    return entry.backtracker.get();
}

std::optional<Groups> RulePatterns::match(TokenRuleId rule, Subject subject, std::size_t begin,
                                          std::optional<std::size_t> end) const {
    const RulePattern* pattern = tables_.pattern_of(rule);
    if (pattern == nullptr) return Groups{Span{begin, end.value()}};
    if (!pattern->backtracks())
        return find_groups(*pattern, tables_.alphabet, subject, begin, {.of_token = end});
    const Backtracker* backtracker = backtracker_of(*pattern);
    return backtracker == nullptr ? std::nullopt
                                  : backtracker->match(subject, begin, lexicon_.flags.longest);
}

std::size_t RulePatterns::token_end(TokenRuleId rule, Subject subject, std::size_t begin,
                                    std::size_t end) const {
    const Groups groups =
        find_groups(*tables_.pattern_of(rule), tables_.alphabet, subject, begin, {.of_match = end});
    // Only damaged tables give no token, or an empty one.
    const Span token = groups.empty() ? Span() : groups[0].value_or(Span());
    return token.size() == 0 ? end : token.end;
}

std::optional<std::size_t> RulePatterns::group_number(TokenRuleId rule,
                                                      std::string_view name) const {
    const RulePattern* pattern = tables_.pattern_of(rule);
    if (pattern == nullptr) return std::nullopt;
    const auto found = std::ranges::find(pattern->group_names, name, &GroupName::name);
    if (found == pattern->group_names.end()) return std::nullopt;
    return found->number;
}

std::optional<std::uint32_t> RulePatterns::find_keyword(TokenRuleId rule,
                                                        std::string_view text) const {
    const RulePattern* pattern = tables_.pattern_of(rule);
    for (std::uint32_t i = 0; pattern != nullptr && i < pattern->keywords.size(); ++i) {
        if (spells(pattern->keywords[i], {text, lexicon_.flags.bytes})) return i;
    }
    return std::nullopt;
}

}  // namespace plyx::detail
