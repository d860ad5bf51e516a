#include "runtime/names/name_rules.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// The classes whose nodes have this name. A union with no nodes of its own stands for its members.
// There are none if no start symbol reaches the rule.
std::set<AstTypeId> classes_named(const std::string& name, const Grammar& grammar,
                                  const AstSchema& schema) {
    std::set<AstTypeId> classes;
    for (const AstTypeId id : schema.types.ids()) {
        const AstType& type = schema.types[id];
        if (type.kind != AstType::Kind::union_type && rule_name_of(type.name) == name)
            classes.insert(id);
    }
    if (!classes.empty()) return classes;
    for (const NonterminalId id : grammar.nonterminals.ids()) {
        const Nonterminal& rule = grammar.nonterminals[id];
        if (rule.role == Nonterminal::Role::written && !rule.rules.empty() &&
            rule_name_of(rule.name) == name)
            classes.insert(schema.type_of_rule[id]);
    }
    return schema.classes_of(classes);
}

// The numbers of the directive's labels, or nothing if one of them leads to no child.
std::optional<std::vector<std::uint32_t>> follow_labels(const NameDirective& directive,
                                                        std::set<AstTypeId> classes,
                                                        const AstSchema& schema,
                                                        Diagnostics& diagnostics) {
    std::vector<std::uint32_t> numbers;
    std::string parent = directive.node;
    for (const std::string& label : directive.labels) {
        std::set<std::string_view> known;
        std::set<AstTypeId> children;
        std::uint32_t number = 0;
        for (const AstTypeId id : classes) {
            for (const AstAccessor& accessor : schema.types[id].accessors) {
                known.insert(schema.labels[accessor.label - 1]);
                if (schema.labels[accessor.label - 1] != label) continue;
                number = accessor.label;
                children.insert(accessor.types.begin(), accessor.types.end());
            }
        }
        if (number == 0) {
            const Span span{parent.size() + 1, parent.size() + 1 + label.size()};
            Diagnostic& error = diagnostics.error(directive.place.part(span), "undefined",
                                                  compose("'{}' has no child '{}'", parent, label));
            const std::vector<std::string> labels(known.begin(), known.end());
            if (!labels.empty()) error.notes.push_back("it has " + join_words(labels, "and"));
            return std::nullopt;
        }
        numbers.push_back(number);
        classes = schema.classes_of(children);
        parent += '.' + label;
    }
    return numbers;
}

// Two directives about the same children add up their kinds.
void add_name_rule(std::vector<NameRule>& rules, const NameRule& added) {
    for (NameRule& rule : rules) {
        if (rule.role != added.role || rule.labels != added.labels || rule.implied != added.implied)
            continue;
        if (rule.kinds == added.kinds) return;
        if (rule.role != NameDirective::Role::refer) continue;
        rule.kinds.insert(rule.kinds.end(), added.kinds.begin(), added.kinds.end());
        return;
    }
    rules.push_back(added);
}

}  // namespace

NameRules::NameRules(const Language& language, const AstSchema& schema, Diagnostics& diagnostics) {
    for (const AstType& type : schema.types) {
        OfClass& rules = classes.emplace_back();
        for (const AstAccessor& accessor : type.accessors) {
            if (accessor.count == AstAccessor::Count::many)
                rules.list_labels.push_back(accessor.label);
        }
    }
    for (const NameDirective& directive : language.names.all) {
        const std::set<AstTypeId> named = classes_named(directive.node, language.grammar, schema);
        if (named.empty()) continue;
        const auto labels = follow_labels(directive, named, schema, diagnostics);
        if (!labels) continue;

        NameRule rule{directive.role, {}, *labels, directive.implied};
        for (const std::string& kind : directive.kinds) {
            const auto known = std::ranges::find(kinds, kind);
            rule.kinds.push_back(static_cast<std::uint32_t>(known - kinds.begin()));
            if (known == kinds.end()) kinds.push_back(kind);
        }
        for (const AstTypeId id : named) {
            OfClass& rules = classes[id];
            if (directive.role != NameDirective::Role::scope) {
                add_name_rule(rules.names, rule);
                continue;
            }
            const std::uint32_t label = labels->empty() ? 0 : labels->front();
            if (rules.opens_scope && rules.scope_label != label) {
                diagnostics
                    .error(directive.place, "redefined",
                           compose("'{}' opens a scope already", schema.types[id].name))
                    .notes.emplace_back("for a second scope, give that child a rule of its own");
            }
            rules.opens_scope = true;
            rules.scope_label = label;
        }
    }
}

}  // namespace plyx::detail
