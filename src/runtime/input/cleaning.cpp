#include "runtime/input/cleaning.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "support/text/character_escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// A class such as `[^\r\n]` names only what it does not match, so it is left out.
std::string without_negated_classes(std::string_view pattern) {
    std::string rest;
    std::size_t first_member = 0;  // of the open class, where `]` is no end
    bool is_in_class = false;
    bool is_negated = false;
    for (std::size_t at = 0; at < pattern.size();) {
        const std::string_view part = pattern.substr(at, pattern[at] == '\\' ? 2 : 1);
        if (!is_negated) rest += part;
        if (part == "]" && at > first_member) is_in_class = is_negated = false;
        at += part.size();
        if (part == "[" && !std::exchange(is_in_class, true)) {
            is_negated = pattern.substr(at).starts_with('^');
            first_member = is_negated ? at + 1 : at;
        }
    }
    return rest;
}

bool names_character(const Lexicon& lexicon, char32_t character) {
    std::string bytes;
    append_utf8(bytes, character);
    const auto holds = [&](std::string_view text) {
        return text.find(bytes) != std::string_view::npos;
    };
    const auto is_in_rule = [&](const TokenRule& rule) {
        if (std::ranges::any_of(rule.keywords, holds, &Keyword::text)) return true;
        if (rule.kind != TokenRule::Kind::pattern) return holds(rule.text);
        const std::string matched = without_negated_classes(rule.text);
        return holds(matched) || has_escape_for(character, matched);
    };
    return std::ranges::any_of(lexicon.rules, is_in_rule) ||
           std::ranges::any_of(lexicon.states, holds, &LexerState::ignored);
}

}  // namespace

TextCleaning cleaning_for(const Lexicon& lexicon) {
    if (lexicon.flags.bytes) return no_cleaning;
    return {.skips_bom = !names_character(lexicon, U'\uFEFF'),
            .joins_crlf = !names_character(lexicon, U'\r')};
}

}  // namespace plyx::detail
