#include "api/fixed_texts.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string_view>

#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// Returns the one text that a pattern matches, if it has no operator.
std::optional<std::string> only_text_of(std::string_view pattern, bool is_verbose) {
    const std::string_view operators = is_verbose ? ".^$*+?{}[]|()# \t\n" : ".^$*+?{}[]|()";
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (operators.find(pattern[i]) != std::string_view::npos) return std::nullopt;
        if (pattern[i] == '\\' && (++i == pattern.size() || is_word_byte(pattern[i])))
            return std::nullopt;
        text += pattern[i];
    }
    return text;
}

}  // namespace

bool FixedText::is_keyword() const {
    return std::ranges::any_of(
        text, [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; });
}

std::vector<FixedText> fixed_texts(const Lexicon& lexicon) {
    std::vector<FixedText> all;
    for (const TokenRule& rule : lexicon.rules) {
        const std::optional<std::string> text = rule.kind == TokenRule::Kind::pattern
                                                    ? only_text_of(rule.text, lexicon.flags.verbose)
                                                    : rule.text;
        if (rule.terminal && text) all.push_back({*rule.terminal, *text});
        for (const Keyword& keyword : rule.keywords)
            all.push_back({keyword.terminal, keyword.text});
    }
    return all;
}

}  // namespace plyx::detail
