#include "regex/rule_pattern_builder.hpp"

#include <map>
#include <span>

#include "regex/boost_pattern.hpp"

namespace plyx::detail {
namespace {

// The states of one contender stand together in the NFA.
CaptureProgram program_of(std::uint32_t contender, const Contenders& contenders,
                          const Classes& classes) {
    const std::vector<NfaState>& states = contenders.nfa.states();
    const std::uint32_t first = contenders.all[contender].first_state;
    std::uint32_t base = first;
    while (base > 0 && states[base - 1].owner == contender) --base;

    CaptureProgram program{.first_step = first - base};
    std::map<std::uint32_t, std::uint32_t> set_numbers;
    for (std::size_t id = base; id < states.size() && states[id].owner == contender; ++id) {
        PatternStep step{states[id].kind, states[id].next, states[id].operand};
        if (!step.ends()) step.next -= base;
        if (step.kind == PatternStep::Kind::split) step.operand -= base;
        if (step.has_set()) {
            const auto [entry, is_new] = set_numbers.try_emplace(step.operand, program.sets.size());
            if (is_new) program.sets.push_back(classes.of_set[step.operand]);
            step.operand = entry->second;
        }
        program.steps.push_back(step);
    }
    return program;
}

Spellings spellings_of(const Regex& keyword) {
    Spellings spellings;
    for (const Regex& character :
         keyword.kind == Regex::Kind::set ? std::span(&keyword, 1) : std::span(keyword.parts)) {
        std::vector<std::uint32_t>& members = spellings.emplace_back();
        for (const auto [first, last] : character.set.ranges()) {
            for (char32_t member = first; member <= last; ++member) members.push_back(member);
        }
    }
    return spellings;
}

}  // namespace

std::vector<RulePattern> build_rule_patterns(const Lexicon& lexicon, const Contenders& contenders,
                                             const Classes& classes) {
    std::vector<RulePattern> all;
    for (const TokenRuleId id : lexicon.rules.ids()) {
        if (!contenders.of_rule[id]) continue;
        const std::uint32_t contender = *contenders.of_rule[id];
        const Pattern& pattern = contenders.patterns[id];
        const bool backtracks = contenders.all[contender].role == Contender::Role::suspect;
        if (!backtracks && !pattern.trails && pattern.group_count == 0) continue;

        RulePattern& stored = all.emplace_back();
        stored.rule = id;
        stored.group_count = static_cast<std::uint32_t>(pattern.group_count);
        for (const auto& [name, number] : pattern.group_names)
            stored.group_names.push_back({name, static_cast<std::uint32_t>(number)});
        stored.trails = pattern.trails;
        if (backtracks) {
            stored.boost_pattern = boost_pattern(pattern.root);
        } else {
            stored.program = program_of(contender, contenders, classes);
        }
        if (!backtracks && !pattern.trails) continue;
        for (const Keyword& keyword : lexicon.rules[id].keywords)
            stored.keywords.push_back(
                spellings_of(text_regex(keyword.text, keyword.comparison, lexicon.flags)));
    }
    return all;
}

}  // namespace plyx::detail
