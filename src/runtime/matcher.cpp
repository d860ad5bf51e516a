#include "runtime/matcher.hpp"

#include <algorithm>
#include <mutex>
#include <span>

#include "regex/backtracker.hpp"
#include "regex/contenders.hpp"

namespace plyx::detail {

struct Matcher::Compiled {
    std::once_flag is_filled;
    Pattern pattern;
    std::optional<Backtracker> backtracker;
    std::vector<Regex> keywords;
    Nfa nfa;
    std::uint32_t first_state = 0;
};

namespace {

bool spells(const Regex& keyword, Subject word) {
    const auto characters =
        keyword.kind == Regex::Kind::set ? std::span(&keyword, 1) : std::span(keyword.parts);
    std::size_t offset = 0;
    for (const Regex& character : characters) {
        const auto [value, size] = word.at(offset);
        if (!character.set.contains(value == final_newline ? '\n' : value)) return false;
        offset += size;
    }
    return offset == word.text.size();
}

}  // namespace

Matcher::Matcher(const Lexicon& resolved, const LexerTables& lexer_tables)
    : lexicon(resolved),
      tables(lexer_tables),
      outcomes(lexicon, tables),
      byte_table(tables, outcomes, lexicon.flags.bytes),
      sees_final_newline_(tables.alphabet.class_of(final_newline) !=
                          tables.alphabet.class_of('\n')) {
    for (char32_t ascii = 0; ascii < ascii_classes_.size(); ++ascii)
        ascii_classes_[ascii] = tables.alphabet.class_of(ascii);
    for (const Dfa& dfa : tables.automata) {
        looks_behind_ = looks_behind_ ||
                        std::ranges::count(dfa.starts, dfa.starts[0]) != std::ssize(dfa.starts);
    }
    for (const TokenRule& rule : lexicon.rules)
        compiled_.add(rule.has_callback ? std::make_unique<Compiled>() : nullptr);
    for (const Backtracking& needy : tables.backtracking)
        compiled_[needy.rule] = std::make_unique<Compiled>();
}

Matcher::~Matcher() = default;

const Matcher::Compiled& Matcher::compiled(TokenRuleId id) const {
    Compiled& entry = *compiled_[id];
    std::call_once(entry.is_filled, [&] {
        const TokenRule& rule = lexicon.rules[id];
        Diagnostics none;
        entry.pattern = read_pattern(rule.place, lexicon.flags, none).value();
        if (!backtracking_reason(entry.pattern.root)) {
            entry.first_state = entry.nfa.add_pattern(entry.pattern.root, 0, SIZE_MAX);
            return;
        }
        entry.backtracker.emplace(entry.pattern.root);
        entry.keywords.clear();
        for (const Keyword& keyword : rule.keywords)
            entry.keywords.push_back(keyword_regex(keyword, lexicon.flags));
    });
    return entry;
}

std::optional<Groups> Matcher::match_rule(TokenRuleId rule, Subject subject,
                                          std::size_t begin) const {
    const Compiled& entry = compiled(rule);
    if (entry.backtracker) return entry.backtracker->match(subject, begin);
    return find_groups(entry.nfa, entry.first_state, entry.pattern.group_count, subject, begin);
}

std::optional<std::size_t> Matcher::group_number(TokenRuleId rule, std::string_view name) const {
    const auto& names = compiled(rule).pattern.group_names;
    const auto found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> Matcher::find_keyword(TokenRuleId rule, std::string_view text) const {
    const std::vector<Regex>& keywords = compiled(rule).keywords;
    for (std::uint32_t i = 0; i < keywords.size(); ++i) {
        if (spells(keywords[i], {text, lexicon.flags.bytes})) return i;
    }
    return std::nullopt;
}

}  // namespace plyx::detail
