#include "tools/convert/alias_rules.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string_view>

#include "frontend/writing/layout.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"
#include "tools/convert/pattern_writer.hpp"
#include "tools/convert/rule_names.hpp"

namespace plyx::detail::conversion {
namespace {

// Words that more often describe a token than spell it.
// clang-format off
constexpr std::string_view kinds_of_token[] = {
    "character", "comment", "constant", "dedent", "digit", "eof", "eol", "error", "float", "id",
    "ident", "identifier", "indent", "int", "integer", "keyword", "literal", "name", "newline",
    "num", "number", "operator", "real", "space", "str", "string", "symbol", "text", "value",
    "variable", "whitespace", "word"};
// clang-format on

bool is_alphanumeric(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

std::optional<std::string> text_of_alias(const std::string& alias, bool has_value) {
    const auto is_visible = [](char byte) { return byte > ' ' && byte <= '~'; };
    if (alias.empty() || !std::ranges::all_of(alias, is_visible)) return std::nullopt;
    if (alias.size() > 2 && alias.starts_with('\'') && alias.ends_with('\''))
        return alias.substr(1, alias.size() - 2);
    const bool describes = std::ranges::count(kinds_of_token, in_lower_case(alias)) != 0 ||
                           (alias.find_first_of("<-") != std::string::npos &&
                            std::ranges::any_of(alias, is_alphanumeric));
    return has_value || describes ? std::nullopt : std::optional(alias);
}

}  // namespace

std::string write_alias_rules(const BisonFile& bison, Terminals& terminals, Diagnostics& warnings) {
    RuleNames rule_names({{"INITIAL"}});
    std::set<std::string> seen;
    std::vector<const DisplayName*> words;
    std::string lines;
    for (const DisplayName& alias : bison.definition.display_names) {
        const std::string name = alias.symbol.spelling();
        const auto text = text_of_alias(alias.text, bison.typed_tokens.contains(name));
        if (!text || alias.symbol.quoted || name == end_spelling ||
            !terminals.used.contains(name) || terminals.known.contains(quoted_spelling(*text)) ||
            !seen.insert(*text).second) {
            continue;
        }
        const std::string terminal = terminals.names.of(name);
        const RuleName rule = rule_names.take({0}, {terminal});
        lines += compose("{} = {}{}\n", rule.whole, literal_pattern(*text),
                         rule.stem == terminal ? "" : compose(" -> type({})", terminal));
        terminals.made.insert(name);
        terminals.texts[name] = *text;
        if (*text == alias.text && std::ranges::any_of(*text, is_alphanumeric))
            words.push_back(&alias);
    }
    if (!words.empty()) {
        warnings
            .warning(
                words[0]->symbol.place, "alias",
                compose("{} taken for a keyword's text, from this one on",
                        counted(words.size(), "alias word") + (words.size() == 1 ? " is" : " are")))
            .notes.emplace_back("check their token rules, or convert the scanner with the grammar");
    }
    if (lines.empty()) return lines;
    return "\n%match longest\n\n# These tokens are taken to be spelled as their aliases.\n" + lines;
}

}  // namespace plyx::detail::conversion
