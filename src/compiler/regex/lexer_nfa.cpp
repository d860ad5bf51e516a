#include "compiler/regex/lexer_nfa.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/regex/boost_pattern.hpp"
#include "compiler/regex/unicode.hpp"
#include "runtime/patterns/backtracker.hpp"

namespace plyx::detail {
namespace {

using Role = Candidate::Role;

// One set for each character of the text. The set for invalid UTF-8 is empty.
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

// Under `%contextual`, a quoted terminal that ends in a letter, a digit or `_` does not match
// before another of those. The scanner deals with the other characters that a language allows in
// its words.
Regex exact_regex(const TokenRule& rule, const Lexicon& lexicon) {
    const PatternFlags flags = lexicon.flags;
    Regex text = text_regex(rule.text, rule.comparison, flags);
    if (!lexicon.contextual || !is_word(rule, flags)) return text;
    const CodeSet& word = category('w', flags.ascii || flags.bytes);
    return compound_regex(Regex::Kind::sequence,
                          {std::move(text), peek_regex(word.complement(last_character), false)});
}

// Whether the pattern can match no characters without passing an anchor or a lookaround. `a*` can,
// and so matches everywhere. `\n|\Z` cannot.
bool is_nullable(const Regex& regex) {
    switch (regex.kind) {
        case Regex::Kind::peek:
        case Regex::Kind::lookaround:
        case Regex::Kind::trailing_context:
            return false;
        case Regex::Kind::choice:
            return std::ranges::any_of(regex.parts, is_nullable);
        case Regex::Kind::repeat:
            return regex.min == 0 || is_nullable(regex.parts[0]);
        default:
            return regex.min_width == 0 && std::ranges::all_of(regex.parts, is_nullable);
    }
}

bool matches_empty_text(const Regex& regex) {
    switch (regex.kind) {
        case Regex::Kind::peek:
            return regex.set.contains(text_edge);
        case Regex::Kind::lookaround:
            return matches_empty_text(regex.parts[0]) != regex.negated;
        case Regex::Kind::trailing_context:
            return false;
        case Regex::Kind::choice:
            return std::ranges::any_of(regex.parts, matches_empty_text);
        case Regex::Kind::repeat:
            return regex.min == 0 || matches_empty_text(regex.parts[0]);
        default:
            return regex.min_width == 0 && std::ranges::all_of(regex.parts, matches_empty_text);
    }
}

// Gives nothing if Boost refuses the pattern. Throws PatternTooLarge.
std::optional<bool> boost_matches_empty_text(const Regex& regex, std::size_t max_size) {
    Nfa(/*longest=*/false).add_pattern(regex, 0, max_size);
    if (boost_cost(regex) > static_cast<double>(max_size)) throw PatternTooLarge();
    const auto backtracker = boost_backtracker(boost_pattern(regex));
    if (!backtracker) return std::nullopt;
    return !backtracker->match({}, 0, false, nullptr).value_or(Groups()).empty();
}

std::optional<Pattern> checked_pattern(const TokenRule& rule, const Lexicon& lexicon,
                                       std::size_t max_size, Diagnostics& diagnostics) {
    if (rule.kind != TokenRule::Kind::pattern) return Pattern{exact_regex(rule, lexicon)};
    const PatternFlags flags = lexicon.flags;
    std::optional<Pattern> pattern = read_pattern(rule.place, flags, diagnostics);
    if (!pattern) return std::nullopt;
    const std::optional<bool> matches_empty =
        boost_reason(pattern->root) ? boost_matches_empty_text(pattern->root, max_size)
                                    : matches_empty_text(pattern->root);
    if (!matches_empty) {
        diagnostics.error(
            rule.place, "pattern",
            fmt::format("{} needs Boost.Regex, which cannot run this pattern", rule.name));
        return std::nullopt;
    }
    const bool is_only_empty = pattern->root.max_width == 0;
    if (!*matches_empty || (!is_only_empty && !is_nullable(pattern->root))) return pattern;

    const char* advice = "a token has at least one character: use + in place of *";
    if (flags.verbose && rule.text.find_first_of("# ") == 0) {
        advice = "patterns are verbose here, so a space or a # needs a backslash";
    } else if (is_only_empty) {
        advice =
            "a token has at least one character: `%eof` can insert one at the end of the input";
    } else if (rule.text.find('*') == std::string::npos) {
        advice = "a token has at least one character: make some part of the pattern required";
    }
    diagnostics
        .error(rule.place, "empty-match",
               fmt::format("the pattern of {} matches the empty text", rule.name))
        .notes.emplace_back(advice);
    return std::nullopt;
}

}  // namespace

bool is_word(const TokenRule& rule, PatternFlags flags) {
    const char32_t last = Subject{rule.text, flags.bytes}.before(rule.text.size()).value;
    return rule.kind != TokenRule::Kind::pattern &&
           category('w', flags.ascii || flags.bytes).contains(last);
}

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

LexerNfa::LexerNfa(const Lexicon& lexicon, const BuildLimits& limits, Diagnostics& diagnostics)
    : longest(lexicon.flags.longest),
      nfa(longest),
      of_rule(lexicon.rules.size()),
      patterns(lexicon.rules.size()),
      programs(lexicon.rules.size()) {
    for (const TokenRuleId id : lexicon.rules.ids()) {
        const TokenRule& rule = lexicon.rules[id];
        try {
            auto pattern = checked_pattern(rule, lexicon, limits.pattern_size, diagnostics);
            if (!pattern) continue;
            patterns[id] = std::move(*pattern);
            const Regex& regex = patterns[id].root;
            const bool backtracks = needs_backtracking(regex);
            const auto next_state = [&] { return static_cast<std::uint32_t>(nfa.states().size()); };
            programs[id].begin = next_state();
            of_rule[id] =
                add(backtracks                             ? Role::prefilter
                    : rule.kind == TokenRule::Kind::quoted ? Role::quoted
                                                           : Role::rule,
                    {.rule = id, .has_trailing_context = patterns[id].has_trailing_context}, regex,
                    limits.pattern_size);
            programs[id].first_state = candidates.back().first_state;
            if (const auto reason = boost_reason(regex)) {
                boost_rules.push_back({id, *reason});
            } else if (backtracks) {
                programs[id] = {next_state(),
                                nfa.add_program(patterns[id], *of_rule[id], limits.pattern_size)};
            }
            if (backtracks || patterns[id].has_trailing_context) continue;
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

std::uint32_t LexerNfa::add(Role role, Accept accept, const Regex& regex, std::size_t max_size) {
    const auto number = static_cast<std::uint32_t>(candidates.size());
    const bool is_exact = role == Role::keyword || role == Role::quoted;
    candidates.push_back(
        {role, accept, nfa.add_pattern(regex, number, max_size), is_exact ? regex.max_width : 0});
    candidates.back().has_lazy_paths = nfa.states().back().is_after_lazy;
    return number;
}

std::vector<std::uint32_t> LexerNfa::in_order(std::span<const TokenRuleId> rules) const {
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> keywords;
    for (const TokenRuleId rule : rules) {
        if (!of_rule[rule]) continue;
        order.push_back(*of_rule[rule]);
        for (std::uint32_t next = order.back() + 1;
             next < candidates.size() && candidates[next].role == Role::keyword; ++next) {
            keywords.push_back(next);
        }
    }
    order.insert(order.end(), keywords.begin(), keywords.end());
    return order;
}

}  // namespace plyx::detail
