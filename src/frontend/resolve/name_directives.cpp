#include "frontend/resolve/name_directives.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

void suggest_one_of(const std::vector<std::string_view>& known, std::string_view word,
                    Diagnostic& diagnostic) {
    if (const auto meant = near_miss(word, known))
        diagnostic.notes.push_back(compose("did you mean '{}'?", *meant));
}

void check_named_nodes(const Definition& definition, SymbolTable& symbols,
                       Diagnostics& diagnostics) {
    std::vector<std::string_view> nodes;
    for (const Alternative& alternative : definition.alternatives) {
        if (alternative.node) nodes.emplace_back(alternative.node->text);
        if (std::ranges::count(definition.inlined, alternative.lhs.text, &Word::text) == 0)
            nodes.emplace_back(alternative.lhs.text);
    }
    for (const NameDirective& directive : definition.names) {
        const std::string& node = directive.node;
        if (std::ranges::find(nodes, node) != nodes.end()) continue;
        const std::string_view because =
            std::ranges::count(definition.inlined, node, &Word::text) != 0
                ? "is inline, so it makes no node: name the rule that uses it"
            : symbols.find_terminal(node) ? "is a terminal, and not a node"
                                          : "is neither a rule nor a `-> name`";
        suggest_one_of(nodes, node,
                       diagnostics.error(directive.place.part({0, node.size()}), "undefined",
                                         compose("'{}' {}", node, because)));
    }
}

void check_referred_kinds(const Definition& definition, Diagnostics& diagnostics) {
    std::vector<std::string_view> defined;
    for (const NameDirective& directive : definition.names) {
        if (directive.role != NameDirective::Role::refer)
            defined.insert(defined.end(), directive.kinds.begin(), directive.kinds.end());
    }
    for (const NameDirective& directive : definition.names) {
        for (const std::string& kind : directive.kinds) {
            if (std::ranges::find(defined, kind) != defined.end()) continue;
            const std::string message = compose("no %define or %declare has the kind '{}'", kind);
            suggest_one_of(defined, kind,
                           diagnostics.warning(directive.place, unknown_name, message, {kind}));
        }
    }
}

}  // namespace

NameDirectives resolve_name_directives(const Definition& definition, SymbolTable& symbols,
                                       Diagnostics& diagnostics) {
    if (definition.names.empty()) return {};
    check_named_nodes(definition, symbols, diagnostics);
    check_referred_kinds(definition, diagnostics);
    NameDirectives names{definition.names, {}};
    for (const auto& [code, subjects] : definition.allowed) {
        if (subjects.empty()) names.allowed.emplace(code.text, "");
        for (const SymbolName& subject : subjects) names.allowed.emplace(code.text, subject.text);
    }
    return names;
}

}  // namespace plyx::detail
