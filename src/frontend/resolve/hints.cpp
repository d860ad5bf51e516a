#include "frontend/resolve/hints.hpp"

#include <algorithm>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// `t_ignore_COMMENT` may also be written `ignore_COMMENT` or `COMMENT`.
bool names_dropped_rule(const std::string& name, const TokenRule& rule) {
    const std::string_view bare = without_token_prefix(rule.name);
    return !rule.terminal &&
           (bare == without_token_prefix(name) || bare.ends_with("ignore_" + name));
}

bool names_node(const std::string& name, const Definition& definition) {
    return std::ranges::any_of(definition.alternatives, [&](const Alternative& alternative) {
        return alternative.lhs.text == name || (alternative.node && alternative.node->text == name);
    });
}

}  // namespace

EditorHints resolve_hints(const Definition& definition, const Lexicon& lexicon,
                          SymbolTable& symbols, Diagnostics& diagnostics) {
    EditorHints hints;
    const auto refuse = [&](const SymbolName& symbol, std::string_view because) {
        diagnostics.error(symbol.place, "undefined", compose("'{}' {}", symbol.text, because));
    };
    for (const auto& [type, symbol] : definition.highlights) {
        const std::string name = symbol.spelling();
        const std::size_t known = hints.highlights.size();
        if (symbols.find_terminal(name)) hints.highlights.push_back({name, type});
        for (const TokenRule& rule : lexicon.rules) {
            if (names_dropped_rule(name, rule))
                hints.highlights.push_back({std::string(without_token_prefix(rule.name)), type});
        }
        if (hints.highlights.size() > known) continue;
        if (names_node(name, definition)) {
            refuse(symbol, "is a rule, and only tokens have a colour");
        } else {
            symbols.report_undefined(symbol.text, symbol.place);
        }
    }
    for (const auto& [kind, symbol] : definition.outlined) {
        const std::string name = symbol.spelling();
        if (std::ranges::count(definition.inlined, name, &Word::text) != 0) {
            refuse(symbol, "is inline, so it makes no node for the outline");
        } else if (names_node(name, definition)) {
            hints.outlined.push_back({name, kind});
        } else if (symbols.find_terminal(name)) {
            refuse(symbol, "is a terminal, and the outline lists nodes");
        } else {
            symbols.report_undefined(symbol.text, symbol.place);
        }
    }
    return hints;
}

}  // namespace plyx::detail
