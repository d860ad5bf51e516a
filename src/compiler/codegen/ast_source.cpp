#include "compiler/codegen/ast_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "compiler/codegen/ast_names.hpp"
#include "runtime/tree/ast_schema.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail {
namespace {

// Breaks `line` at spaces, so that it fits in 100 columns. Each later line starts with `indent`.
std::string wrapped(std::string_view line, std::string_view indent) {
    constexpr std::size_t width = 100;
    std::string lines;
    for (std::size_t room = width; line.size() > room;
         room = width - std::min(indent.size(), width / 2)) {
        std::size_t end = line.rfind(' ', room);
        if (line.substr(0, end).ends_with(" ->")) end -= 3;
        if (end == std::string_view::npos || end < indent.size()) break;
        // A backslash at the end of a line would join the next line to it, and so would `??/`.
        const std::string_view part = line.substr(0, line.find_last_not_of(' ', end) + 1);
        if (part.ends_with('\\') || part.ends_with("?/")) break;
        lines += fmt::format("{}\n{}", part, indent);
        line.remove_prefix(end + 1);
    }
    return fmt::format("{}{}\n", lines, line);
}

class AstWriter {
public:
    explicit AstWriter(const Grammar& grammar) : grammar_(grammar) {}

    // A union comes after the classes, so that its members are complete.
    std::string declarations() const {
        std::string names = "class Ast;\n";
        std::string classes;
        std::string unions;
        for (const AstTypeId id : schema_.types.ids()) {
            if (id == token_type) continue;
            names += fmt::format("class {};\n", names_.types[id]);
            if (schema_.types[id].kind == AstType::Kind::union_type) {
                unions += union_declaration(id);
            } else {
                classes += class_declaration(id);
            }
        }
        for (const auto& [alias, type] : names_.aliases)
            names += fmt::format("using {} = {};\n", alias, names_.types[type]);
        return names + classes + unions + ast_declaration();
    }

    std::string accessor_bodies() const {
        std::string bodies;
        for (const AstTypeId id : schema_.types.ids()) {
            for (const AstAccessor& accessor : schema_.types[id].accessors) {
                const char* const getter =
                    accessor.count == AstAccessor::Count::one    ? "required_child"
                    : accessor.count == AstAccessor::Count::many ? "child_range"
                                                                 : "optional_child";
                bodies += fmt::format(
                    "\n{} {}::{}() const {{\n    return plyx::detail::{}<{}>(*this, {});\n}}\n",
                    result_of(accessor), names_.types[id], names_.accessors[accessor.label], getter,
                    type_for(accessor.types), accessor.label);
            }
        }
        return bodies;
    }

private:
    std::string class_declaration(AstTypeId id) const {
        const AstType& type = schema_.types[id];
        std::string members;
        for (const AstAccessor& accessor : type.accessors) {
            members += wrapped(fmt::format("    {} {}() const;", result_of(accessor),
                                           names_.accessors[accessor.label]),
                               "        ");
        }
        return fmt::format(R"(
{}class {} : public plyx::AstClass<Ast, {}> {{
public:
    using AstClass::AstClass;
{}}};
)",
                           productions_of(type), names_.types[id], id.index,
                           members.empty() ? "" : '\n' + members);
    }

    std::string union_declaration(AstTypeId id) const {
        const AstType& type = schema_.types[id];
        const std::string head =
            fmt::format("class {} : public {} {{", names_.types[id], union_of(type.classes));
        return fmt::format("\n{}{}public:\n    using AstUnion::AstUnion;\n}};\n",
                           productions_of(type), wrapped(head, "        "));
    }

    std::string ast_declaration() const {
        return fmt::format(R"(
// A parsed input. It has `root()`, `walk(...)`, `comments()`, `source()` and `tree()`.
class Ast : public plyx::AstTree<Ast, {}> {{
public:
    using AstTree::AstTree;

    static constexpr std::uint64_t fingerprint = {:#018x}U;
}};
)",
                           type_for(schema_.roots), schema_.fingerprint);
    }

    std::string union_of(const std::set<AstTypeId>& types) const {
        std::vector<std::string_view> members;
        for (const AstTypeId id : types) members.emplace_back(names_.types[id]);
        if (types.contains(token_type)) std::ranges::rotate(members, members.begin() + 1);
        return fmt::format("plyx::AstUnion<{}>", fmt::join(members, ", "));
    }

    // The one of `types` that covers all the others, or else a union of them that has no name.
    std::string type_for(const std::set<AstTypeId>& types) const {
        const std::set<AstTypeId> classes = schema_.classes_of(types);
        for (const AstTypeId id : types) {
            if (schema_.types[id].classes == classes) return names_.types[id];
        }
        return union_of(types);
    }

    std::string result_of(const AstAccessor& accessor) const {
        std::string type = type_for(accessor.types);
        if (accessor.count == AstAccessor::Count::one) return type;
        const bool is_many = accessor.count == AstAccessor::Count::many;
        return fmt::format("{}<{}>", is_many ? "plyx::Range" : "std::optional", type);
    }

    // The alternatives that make `type`. A class also shows the inline rules that those use, since
    // some of its accessors come from there.
    std::string productions_of(const AstType& type) const {
        std::vector<const Rule*> rules;
        for (const RuleId id : type.rules) rules.push_back(&grammar_.rules[id]);
        const auto own_count = std::ssize(rules);
        for (const RuleId id : type.rules) {
            if (type.kind == AstType::Kind::union_type) break;
            for (const InlinedStep step : grammar_.rules[id].steps)
                rules.push_back(&grammar_.before_inlining[RuleId(step.rule)]);
        }
        std::ranges::stable_sort(rules.begin() + own_count, rules.end(), {}, &Rule::lhs);

        std::string comment;
        std::set<std::optional<AlternativeId>> shown;
        std::string line;
        const Rule* previous = nullptr;
        std::string indent;
        const auto end_line = [&] { comment += line.empty() ? "" : wrapped(line, indent + "  "); };
        for (const Rule* rule : rules) {
            if (!shown.insert(rule->alternative).second) continue;
            const std::string head = head_of(*rule);
            if (previous == nullptr || previous->lhs != rule->lhs) {
                end_line();
                indent = "// " + std::string(head.size() + 1, ' ');
                line = fmt::format("// {} : ", head);
            } else if (is_short(*previous) && is_short(*rule)) {
                line += " | ";
            } else {
                end_line();
                line = indent + "| ";
            }
            line += alternative_text(*rule);
            previous = rule;
        }
        end_line();
        return comment;
    }

    // The instances of an inline template all read the same, so one line stands for them all.
    std::string head_of(const Rule& rule) const {
        const Nonterminal& lhs = grammar_.nonterminals[rule.lhs];
        const std::string_view name = rule_name_of(lhs.name);
        const bool is_general = lhs.role == Nonterminal::Role::inlined && name != lhs.name;
        return is_general ? fmt::format("{}<...>", name) : printable(lhs.name);
    }

    static bool is_short(const Rule& rule) { return rule.items.size() <= 1 && !rule.node; }

    std::string alternative_text(const Rule& rule) const {
        const std::string written = written_rule(grammar_, rule);
        const std::size_t body = written.find(" : ", grammar_.name(rule.lhs).size());
        std::string text = rule.items.empty() ? "%empty" : printable(written.substr(body + 3));
        if (rule.node) text += "  -> " + grammar_.node_names[*rule.node];
        return text;
    }

    const Grammar& grammar_;
    const AstSchema schema_{grammar_};
    const AstNames names_{grammar_, schema_};
};

}  // namespace

AstSource ast_source(const Grammar& grammar, std::string_view space, std::string_view tables,
                     std::string_view spec) {
    const AstWriter writer(grammar);
    const std::string header = fmt::format(R"(
// The typed tree. Each class and union is a view of one node, and has `node()`, `span()`, `text()`,
// `comments()`, `trailing_comment()` and `is_repaired()`. A union adds `visit` and `as<T>()`.
namespace {0} {{

{1}
// The parser of the grammar. It is made by the first call.
const plyx::Parser<Ast>& parser();
// A parser for a Spec of the same grammar, which may have callbacks.
plyx::Parser<Ast> build(const plyx::Spec& spec, const plyx::BuildOptions& options = {{}});

}}  // namespace {0}
)",
                                           space, writer.declarations());
    const std::string source = fmt::format(R"(
namespace {0} {{

const plyx::Parser<Ast>& parser() {{
    static const plyx::Parser<Ast> shared = build(::{2}());
    return shared;
}}

plyx::Parser<Ast> build(const plyx::Spec& spec, const plyx::BuildOptions& options) {{
    return plyx::detail::AstAccess::build<Ast>(spec, options, ::{1}());
}}
{3}
}}  // namespace {0}
)",
                                           space, tables, spec, writer.accessor_bodies());
    return {header, source};
}

}  // namespace plyx::detail
