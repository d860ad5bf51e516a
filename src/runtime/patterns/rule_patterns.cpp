#include "runtime/patterns/rule_patterns.hpp"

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

const RulePatterns::Compiled& RulePatterns::compiled(const RulePattern& pattern) const {
    Compiled& entry = compiled_[static_cast<std::size_t>(&pattern - tables_.patterns.data())];
    std::call_once(entry.is_filled, [&] {
        if (pattern.boost_pattern.empty()) {
            entry.first_bytes = find_first_bytes(pattern.program, tables_.alphabet);
        } else if (make_backtracker_ != nullptr) {
            entry.boost = make_backtracker_(pattern.boost_pattern);
        }
    });
    return entry;
}

std::optional<Groups> RulePatterns::match(TokenRuleId rule, Subject subject, std::size_t begin,
                                          std::optional<std::size_t> end) const {
    const RulePattern* pattern = tables_.pattern_of(rule);
    if (pattern == nullptr) return Groups{Span{begin, end.value()}};
    if (pattern->backtracks) return backtrack(rule, subject, begin, nullptr);
    return find_groups(*pattern, tables_.alphabet, subject, begin, end);
}

std::optional<Groups> RulePatterns::backtrack(TokenRuleId rule, Subject subject, std::size_t begin,
                                              BacktrackingState* state) const {
    const RulePattern& pattern = *tables_.pattern_of(rule);
    const Compiled& entry = compiled(pattern);
    const bool longest = lexicon_.flags.longest;
    BacktrackingBudget* const budget = state != nullptr ? &state->budget : nullptr;
    if (!pattern.boost_pattern.empty())
        return entry.boost ? entry.boost->match(subject, begin, longest, budget) : std::nullopt;

    std::map<TokenRuleId, MemoizedBacktracker> for_this_match;
    auto& backtrackers = state != nullptr ? state->of_rule : for_this_match;
    return backtrackers.try_emplace(rule, pattern, entry.first_bytes, tables_.alphabet, longest)
        .first->second.match(subject, begin, budget);
}

std::size_t RulePatterns::token_end(TokenRuleId rule, Subject subject, Span match) const {
    return find_token_end(*tables_.pattern_of(rule), tables_.alphabet, subject, match);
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
