#include "lsp/styles.hpp"

#include <algorithm>
#include <cctype>

#include "grammar/definition.hpp"
#include "text/wording.hpp"

namespace plyx::detail::lsp {
namespace {

bool is_blank(std::string_view text) {
    return text.find_first_not_of(" \t\r\n\f\v") == std::string_view::npos;
}

// So `#include` and `not in` are words too.
bool has_letter(std::string_view text) {
    return std::ranges::any_of(
        text, [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; });
}

}  // namespace

Styles::Styles(const Language& language) {
    const Grammar& grammar = language.grammar;
    for (const TokenRule& rule : language.lexicon.rules) {
        if (!rule.terminal) {
            dropped_rules_.emplace(without_token_prefix(rule.name));
        } else if (rule.kind != TokenRule::Kind::pattern || is_plain_word(rule.text)) {
            add_fixed_text(grammar.name(*rule.terminal), rule.text);
        }
        for (const Keyword& keyword : rule.keywords)
            add_fixed_text(grammar.name(keyword.terminal), keyword.text);
    }
    for (const auto& [symbol, type] : language.hints.highlights) types_[symbol] = type;
    for (const auto& [symbol, kind] : language.hints.outlined) kinds_[symbol] = kind;
}

void Styles::add_fixed_text(const std::string& terminal, const std::string& text) {
    if (is_blank(text)) return;
    types_[terminal] = has_letter(text) ? "keyword" : "operator";
    const auto [first, last] = keywords.equal_range(terminal);
    const auto is_same = [&](const auto& known) { return known.second == text; };
    if (has_letter(text) && std::none_of(first, last, is_same)) keywords.emplace(terminal, text);
}

std::string_view Styles::type_of(Tree::Node leaf) const {
    if (const auto found = types_.find(leaf.symbol()); found != types_.end()) return found->second;
    const bool is_dropped = leaf.is_trivia() && dropped_rules_.contains(leaf.symbol());
    return is_dropped && !is_blank(leaf.text()) ? "comment" : "";
}

std::string_view Styles::kind_of(Tree::Node node) const {
    const auto found = kinds_.find(node.symbol());
    return found != kinds_.end() ? found->second : std::string_view();
}

}  // namespace plyx::detail::lsp
