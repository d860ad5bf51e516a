#include "regex/contenders.hpp"

#include <fmt/format.h>

#include "patterns/backtracker.hpp"
#include "regex/boost_pattern.hpp"
#include "regex/unicode.hpp"

namespace plyx::detail {
namespace {

using Role = Contender::Role;

// A set of one for each character. One that is invalid matches nothing.
std::vector<Regex> characters_of(std::string_view text, PatternFlags flags) {
    std::vector<Regex> characters;
    const Subject subject{text, flags.bytes};
    for (std::size_t offset = 0; offset < text.size(); offset += subject.at(offset).size) {
        const char32_t value = subject.at(offset).value;
        characters.push_back(set_regex(
            value == invalid_bytes ? CodeSet() : CodeSet(value == final_newline ? '\n' : value)));
    }
    return characters;
}

Regex run_of_any(std::string_view characters, PatternFlags flags) {
    CodeSet set;
    for (const Regex& character : characters_of(characters, flags)) set = set | character.set;
    return repeat_regex(set_regex(set), 1, unbounded, false);
}

// Under `%contextual`, a quoted terminal never cuts a word.
Regex exact_regex(const TokenRule& rule, const Lexicon& lexicon) {
    const PatternFlags flags = lexicon.flags;
    Regex text = text_regex(rule.text, rule.comparison, flags);
    if (!lexicon.contextual) return text;
    const CodeSet& word = category('w', flags.ascii || flags.bytes);
    if (!word.contains(Subject{rule.text, flags.bytes}.before(rule.text.size()).value)) return text;
    return compound_regex(Regex::Kind::sequence,
                          {std::move(text), peek_regex(word.complement(last_character), false)});
}

// Nothing if Boost refuses the pattern. Throws PatternTooLarge.
std::optional<bool> matches_empty_text(const Regex& regex, std::size_t max_size) {
    Nfa nfa;
    const std::uint32_t first = nfa.add_pattern(regex, 0, max_size);
    if (!backtracking_reason(regex)) return nfa.matches_empty_text(first);
    if (boost_cost(regex) > static_cast<double>(max_size)) throw PatternTooLarge();
    const auto backtracker = boost_backtracker(boost_pattern(regex));
    if (!backtracker) return std::nullopt;
    return !backtracker->match({}, 0, false).value_or(Groups()).empty();
}

std::optional<Pattern> checked_pattern(const TokenRule& rule, const Lexicon& lexicon,
                                       std::size_t max_size, Diagnostics& diagnostics) {
    if (rule.kind != TokenRule::Kind::pattern) return Pattern{exact_regex(rule, lexicon)};
    const PatternFlags flags = lexicon.flags;
    std::optional<Pattern> pattern = read_pattern(rule.place, flags, diagnostics);
    if (!pattern) return std::nullopt;
    const std::optional<bool> matches_empty = matches_empty_text(pattern->root, max_size);
    if (matches_empty == false) return pattern;
    if (matches_empty) {
        diagnostics
            .error(rule.place, "empty-match",
                   fmt::format("the pattern of {} matches the empty text", rule.name))
            .notes.emplace_back(
                flags.verbose && rule.text.find_first_of("# ") == 0
                    ? "patterns are verbose here, so a space or a # needs a backslash"
                    : "a token has at least one character: use + in place of *");
    } else {
        diagnostics.error(
            rule.place, "pattern",
            fmt::format("{} needs Boost.Regex, which cannot run this pattern", rule.name));
    }
    return std::nullopt;
}

}  // namespace

Regex text_regex(std::string_view text, KeywordCase comparison, PatternFlags flags) {
    std::vector<Regex> characters = characters_of(text, flags);
    if (comparison == ignore_case) {
        for (Regex& character : characters) {
            // An ASCII word has no spelling with the Kelvin sign or the long s.
            const bool is_ascii =
                character.set.ranges().empty() || character.set.ranges()[0].first < 0x80;
            character.set = case_closed(character.set, is_ascii || flags.bytes);
        }
    }
    return compound_regex(Regex::Kind::sequence, std::move(characters));
}

Contenders::Contenders(const Lexicon& lexicon, const BuildLimits& limits, Diagnostics& diagnostics)
    : longest(lexicon.flags.longest),
      of_rule(lexicon.rules.size()),
      patterns(lexicon.rules.size()) {
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        try {
            auto pattern = checked_pattern(rule, lexicon, limits.pattern_size, diagnostics);
            if (!pattern) continue;
            patterns[id] = std::move(*pattern);
            const Regex& regex = patterns[id].root;
            const auto reason = backtracking_reason(regex);
            if (reason) backtracking.push_back({id, *reason});
            of_rule[id] =
                add(reason                                 ? Role::suspect
                    : rule.kind == TokenRule::Kind::quoted ? Role::quoted
                                                           : Role::rule,
                    {.rule = id, .trails = patterns[id].trails}, regex, limits.pattern_size);
            if (reason || patterns[id].trails) continue;
            for (std::uint32_t i = 0; i < rule.keywords.size(); ++i) {
                const Keyword& word = rule.keywords[i];
                add(Role::keyword, {id, i}, text_regex(word.text, word.comparison, lexicon.flags));
            }
        } catch (const PatternTooLarge&) {
            diagnostics.error(
                rule.place, "limit",
                fmt::format(
                    "the pattern of {} unrolls to more than {} parts (the limit `pattern_size`)",
                    rule.name, limits.pattern_size));
        }
    }
    for (const LexerState& state : lexicon.states) {
        std::vector<std::uint32_t> order = in_order(state.rules);
        if (!state.ignored.empty()) {
            order.insert(order.begin(),
                         add(Role::ignored, {}, run_of_any(state.ignored, lexicon.flags)));
        }
        of_state.add(std::move(order));
    }
}

std::uint32_t Contenders::add(Role role, Accept accept, const Regex& regex, std::size_t max_size) {
    const auto number = static_cast<std::uint32_t>(all.size());
    const bool is_exact = role == Role::keyword || role == Role::quoted;
    all.push_back(
        {role, accept, nfa.add_pattern(regex, number, max_size), is_exact ? regex.max_width : 0});
    return number;
}

std::vector<std::uint32_t> Contenders::in_order(std::span<const TokenRuleId> rules) const {
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> keywords;
    for (const TokenRuleId rule : rules) {
        if (!of_rule[rule]) continue;
        order.push_back(*of_rule[rule]);
        for (std::uint32_t next = order.back() + 1;
             next < all.size() && all[next].role == Role::keyword; ++next) {
            keywords.push_back(next);
        }
    }
    order.insert(order.end(), keywords.begin(), keywords.end());
    return order;
}

}  // namespace plyx::detail
