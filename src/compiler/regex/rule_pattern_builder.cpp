#include "compiler/regex/rule_pattern_builder.hpp"

#include <map>
#include <optional>
#include <span>

#include "compiler/regex/boost_pattern.hpp"

namespace plyx::detail {
namespace {

// Copies the states of one rule's program, and renumbers them from 0.
PatternProgram program_of(TokenRuleId rule, const LexerNfa& lexer, const Classes& classes) {
    const std::vector<NfaState>& states = lexer.nfa.states();
    const std::uint32_t candidate = *lexer.of_rule[rule];
    const auto [base, first] = lexer.programs[rule];

    PatternProgram program{.first_step = first - base};
    std::map<std::uint32_t, std::uint32_t> set_numbers;
    for (std::size_t id = base; id < states.size() && states[id].owner == candidate; ++id) {
        PatternStep step{states[id].kind, states[id].next, states[id].operand};
        step.next = step.ends() ? 0 : step.next - base;
        if (step.has_second_step()) step.operand -= base;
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

// The characters that can be part of a token.
CodeSet consumed_by(const Regex& regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::set) return regex.set;
    if (regex.kind == Kind::backreference || regex.kind == Kind::call)
        return CodeSet().complement();
    CodeSet all;
    if (regex.max_width == 0) return all;
    for (const Regex& part : regex.parts) all = all | consumed_by(part);
    return all;
}

// The width of the trailing context, if all matches agree on it. A match that has none counts as 0.
std::optional<std::uint32_t> trailing_width_of(const Regex& regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::trailing_context) {
        const Regex& context = regex.parts[0];
        if (context.min_width != context.max_width) return std::nullopt;
        return context.min_width;
    }
    if (regex.parts.empty() || (regex.kind != Kind::sequence && regex.kind != Kind::choice))
        return 0;
    const std::optional<std::uint32_t> width = trailing_width_of(regex.parts.back());
    if (regex.kind == Kind::sequence) return width;
    for (const Regex& part : std::span(regex.parts).first(regex.parts.size() - 1)) {
        if (trailing_width_of(part) != width) return std::nullopt;
    }
    return width;
}

}  // namespace

IdVector<TokenRuleId, RuleTraits> find_rule_traits(const LexerNfa& lexer) {
    IdVector<TokenRuleId, RuleTraits> all;
    for (const Pattern& pattern : lexer.patterns) {
        const CodeSet consumed = consumed_by(pattern.root);
        RuleTraits traits{.spans_lines = consumed.contains('\n')};
        if (pattern.root.max_width == 1 && !consumed.ranges().empty()) {
            const char32_t first = consumed.ranges()[0].first;
            if (first < 0x80 && consumed == CodeSet(first))
                traits.only_character = static_cast<char>(first);
        }
        all.add(traits);
    }
    return all;
}

std::vector<RulePattern> build_rule_patterns(const Lexicon& lexicon, const LexerNfa& lexer,
                                             const Classes& classes) {
    std::vector<RulePattern> all;
    for (const TokenRuleId id : lexicon.rules.ids()) {
        if (!lexer.of_rule[id]) continue;
        const std::uint32_t candidate = *lexer.of_rule[id];
        const Pattern& pattern = lexer.patterns[id];
        const bool backtracks = lexer.candidates[candidate].role == Candidate::Role::prefilter;
        if (!backtracks && !pattern.has_trailing_context && pattern.group_count == 0) continue;

        RulePattern& stored = all.emplace_back();
        stored.rule = id;
        stored.group_count = static_cast<std::uint32_t>(pattern.group_count);
        for (const auto& [name, number] : pattern.group_names)
            stored.group_names.push_back({name, static_cast<std::uint32_t>(number)});
        stored.has_trailing_context = pattern.has_trailing_context;
        if (pattern.has_trailing_context) stored.trailing_width = trailing_width_of(pattern.root);
        stored.backtracks = backtracks;
        stored.delimiter = static_cast<std::uint32_t>(pattern.delimiter);
        if (boost_reason(pattern.root)) {
            stored.boost_pattern = boost_pattern(pattern.root);
        } else {
            stored.program = program_of(id, lexer, classes);
        }
        if (!backtracks && !pattern.has_trailing_context) continue;
        for (const Keyword& keyword : lexicon.rules[id].keywords)
            stored.keywords.push_back(
                spellings_of(text_regex(keyword.text, keyword.comparison, lexicon.flags)));
    }
    return all;
}

}  // namespace plyx::detail
