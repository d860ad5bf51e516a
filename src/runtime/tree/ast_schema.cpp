// The schema is read from the plain rules that the parser reduces, not from the notation. So
// options, groups, templates and inline rules need no cases of their own here, and a type cannot
// promise a child that some reduction lacks.
#include "runtime/tree/ast_schema.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

#include "model/language/graph.hpp"
#include "model/tables/table_set.hpp"
#include "plyx/detail/generated_moves.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

using TypeKind = AstType::Kind;

// Helper rules and the markers of mid-rule actions make no node.
bool is_child(const Grammar& grammar, SymbolId symbol) {
    return symbol.is_terminal() || grammar.nonterminals[symbol.nonterminal()].is_written();
}

// The label that `rule` gives to its leaf number `leaf`, or 0.
std::uint32_t written_label(const Rule& rule, std::size_t leaf) {
    return leaf < rule.labels.size() ? rule.labels[leaf] : 0;
}

// Whether the alternative is one unlabelled nonterminal, perhaps by way of inline rules.
bool passes_child_on(const Grammar& grammar, const Rule& rule) {
    const auto is_one_symbol = [](const Rule& written) {
        return written.items.size() == 1 && written.items[0].is_plain_symbol();
    };
    const auto step_is_one_symbol = [&](InlinedStep step) {
        return is_one_symbol(grammar.before_inlining[RuleId(step.rule)]);
    };
    return !rule.node && is_one_symbol(rule) &&
           std::ranges::all_of(rule.steps, step_is_one_symbol) && !rule.rhs[0].is_terminal() &&
           is_child(grammar, rule.rhs[0]) &&
           (rule.leaves.empty() || written_label(rule, rule.leaves[0]) == 0);
}

// A rule that fails makes no node, so it shapes no class, unless there is no other rule.
std::vector<RuleId> node_rules_of(const Grammar& grammar, const Nonterminal& symbol) {
    std::vector<RuleId> rules = symbol.rules;
    std::erase_if(rules, [&](RuleId id) { return grammar.rules[id].fails(); });
    return rules.empty() ? symbol.rules : rules;
}

// Whether the rule's type is a union. It is if an alternative passes its only child on, or ends in
// `-> name`. But a `-> name` only names the rule's single class if it ends the only alternative, or
// if it is the rule's own name and ends every alternative.
bool is_union_rule(const Grammar& grammar, const Nonterminal& symbol) {
    const std::vector<RuleId> rules = node_rules_of(grammar, symbol);
    const Rule& first = grammar.rules[rules.front()];
    const bool has_own_name = first.node && grammar.node_names[*first.node] == symbol.name;
    return std::ranges::any_of(rules, [&](RuleId id) {
        const Rule& rule = grammar.rules[id];
        return passes_child_on(grammar, rule) || rule.node != first.node ||
               (rule.node && rule.alternative != first.alternative && !has_own_name);
    });
}

void add_default_labels(const Grammar& grammar, AstSchema& schema) {
    std::map<std::string, std::uint32_t> numbers;
    const auto number_of = [&](const std::string& label) {
        const auto [known, is_new] = numbers.try_emplace(label, numbers.size() + 1);
        if (is_new) schema.labels.push_back(label);
        return known->second;
    };
    for (const std::string& label : grammar.labels) number_of(label);
    schema.default_labels.resize(grammar.symbol_count());
    for (const Rule& rule : grammar.rules) {
        if (grammar.nonterminals[rule.lhs].role == Nonterminal::Role::accept) continue;
        for (const SymbolId symbol : rule.rhs) {
            std::uint32_t& label = schema.default_labels[grammar.number(symbol)];
            const bool is_quoted =
                symbol.is_terminal() && grammar.terminals[symbol.terminal()].quoted;
            if (label == 0 && !is_quoted && is_child(grammar, symbol))
                label = number_of(in_lower_case(rule_name_of(grammar.name(symbol))));
        }
    }
}

// Gives each rule its type, and each plain rule the name of the node that it makes.
void add_types(const Grammar& grammar, AstSchema& schema) {
    const auto first_named = static_cast<std::uint32_t>(grammar.symbol_count());
    const auto error_node = static_cast<std::uint32_t>(first_named + grammar.node_names.size());
    schema.types.add({TypeKind::token, ""});
    schema.class_of_node.resize(error_node + 1, token_type.index);
    schema.type_of_rule.resize(grammar.nonterminals.size());
    schema.node_of_rule.resize(grammar.rules.size());
    const auto make_node = [&](RuleId rule, std::uint32_t node, TypeKind kind,
                               const std::string& name) {
        std::uint32_t& number = schema.class_of_node[node];
        if (number == token_type.index) number = schema.types.add({kind, name}).index;
        schema.types[AstTypeId(number)].rules.push_back(rule);
        schema.node_of_rule[rule] = node;
    };

    for (const NonterminalId id : grammar.nonterminals.ids()) {
        const Nonterminal& symbol = grammar.nonterminals[id];
        if (symbol.role != Nonterminal::Role::written || symbol.rules.empty()) continue;
        const std::vector<RuleId> rules = node_rules_of(grammar, symbol);
        const bool is_union = is_union_rule(grammar, symbol);
        if (is_union)
            schema.type_of_rule[id] = schema.types.add({TypeKind::union_type, symbol.name, rules});
        for (const RuleId rule_id : rules) {
            const Rule& rule = grammar.rules[rule_id];
            if (rule.node) {
                make_node(rule_id, first_named + *rule.node, TypeKind::named,
                          grammar.node_names[*rule.node]);
            } else if (is_union && std::ranges::count(rule.rhs, SymbolId(error_terminal)) != 0) {
                make_node(rule_id, error_node, TypeKind::error, "error");
            } else if (!passes_child_on(grammar, rule)) {
                make_node(rule_id, grammar.number(id),
                          is_union ? TypeKind::plain : TypeKind::whole_rule, symbol.name);
            }
        }
        if (is_union) continue;
        schema.type_of_rule[id] =
            AstTypeId(schema.class_of_node[schema.node_of_rule[rules.front()].value()]);
    }
    for (const NonterminalId start : grammar.starts)
        schema.roots.insert(schema.type_of_rule[start]);
}

// A union cannot be a member of itself: that would be a cycle, which the grammar has been checked
// for. So in topological order, each union's members are flattened before the union is.
void flatten_unions(const Grammar& grammar, AstSchema& schema) {
    Graph members(schema.types.size());
    for (const AstTypeId id : schema.types.ids()) {
        AstType& type = schema.types[id];
        if (type.kind != TypeKind::union_type) {
            type.classes = {id};
            continue;
        }
        for (const RuleId rule : type.rules) {
            const std::optional<std::uint32_t> node = schema.node_of_rule[rule];
            members[id.index].push_back(
                node ? schema.class_of_node[*node]
                     : schema.type_of_rule[grammar.rules[rule].rhs[0].nonterminal()].index);
        }
    }
    for (const std::uint32_t id : find_components(members).order) {
        for (const std::uint32_t member : members[id]) {
            const std::set<AstTypeId>& inner = schema.types[AstTypeId(member)].classes;
            schema.types[AstTypeId(id)].classes.insert(inner.begin(), inner.end());
        }
    }
}

// Counts the children with each label that the rules of one class can give a node. The counts of
// the symbols in a rule add up, and the counts of several rules give a least and a most.
class ChildCounter {
public:
    ChildCounter(const Grammar& grammar, const AstSchema& schema)
        : grammar_(grammar), schema_(schema) {}

    std::vector<AstAccessor> accessors_of(const AstType& type) {
        const Tallies tallies = any_of(type.rules, [&](const Rule& rule) {
            if (written_ == nullptr || written_->labels != rule.labels) of_helper_.clear();
            written_ = &rule;
            return count_in(rule, 0);
        });
        std::map<std::size_t, AstAccessor> in_order;
        for (const auto& [label, tally] : tallies) {
            using Count = AstAccessor::Count;
            const Count count = tally.most > 1     ? Count::many
                                : tally.least == 0 ? Count::optional
                                                   : Count::one;
            in_order.emplace(tally.first_seen, AstAccessor{label, count, tally.types});
        }
        std::vector<AstAccessor> accessors;
        for (auto& [first_seen, accessor] : in_order) accessors.push_back(std::move(accessor));
        return accessors;
    }

private:
    static constexpr int many = 2;

    struct Tally {
        int least = 0;
        int most = 0;
        std::set<AstTypeId> types = {};
        std::size_t first_seen = ~std::size_t{0};

        void take_types(const Tally& other) {
            types.insert(other.types.begin(), other.types.end());
            first_seen = std::min(first_seen, other.first_seen);
        }
    };
    using Tallies = std::map<std::uint32_t, Tally>;  // by label

    static void add(Tallies& sum, const Tallies& more) {
        for (const auto& [label, added] : more) {
            Tally& tally = sum[label];
            tally.least = std::min(tally.least + added.least, many);
            tally.most = std::min(tally.most + added.most, many);
            tally.take_types(added);
        }
    }

    template <class CountIn>
    Tallies any_of(const std::vector<RuleId>& rules, CountIn count) {
        Tallies all;
        std::map<std::uint32_t, std::size_t> rules_with;
        for (const RuleId rule : rules) {
            for (const auto& [label, one] : count(grammar_.rules[rule])) {
                Tally& tally = all[label];
                tally.least =
                    rules_with[label]++ == 0 ? one.least : std::min(tally.least, one.least);
                tally.most = std::max(tally.most, one.most);
                tally.take_types(one);
            }
        }
        for (auto& [label, tally] : all) {
            if (rules_with[label] < rules.size()) tally.least = 0;
        }
        return all;
    }

    // A helper numbers its leaves from 0, and `first_leaf` is where they lie in the written rule.
    Tallies count_in(const Rule& rule, std::uint32_t first_leaf) {
        Tallies sum;
        for (std::size_t i = 0; i < rule.rhs.size(); ++i) {
            const SymbolId symbol = rule.rhs[i];
            const std::uint32_t leaf = first_leaf + (rule.leaves.empty() ? 0 : rule.leaves[i]);
            if (!is_child(grammar_, symbol)) {
                if (symbol != rule.lhs) add(sum, count_in_helper(symbol.nonterminal(), leaf));
                continue;
            }
            std::uint32_t label = written_label(*written_, leaf);
            if (label == 0) label = schema_.default_labels[grammar_.number(symbol)];
            const AstTypeId type =
                symbol.is_terminal() ? token_type : schema_.type_of_rule[symbol.nonterminal()];
            if (label != 0) add(sum, {{label, {1, 1, {type}, symbols_seen_++}}});
        }
        return sum;
    }

    // The end of an alternative with many options is factored into a chain of helper rules, called
    // tails. Every rule of one tail uses the next, so without the cache this would be exponential.
    Tallies count_in_helper(NonterminalId id, std::uint32_t first_leaf) {
        const auto known = of_helper_.find({id, first_leaf});
        if (known != of_helper_.end()) return known->second;
        const Nonterminal& helper = grammar_.nonterminals[id];
        Tallies tallies =
            any_of(helper.rules, [&](const Rule& rule) { return count_in(rule, first_leaf); });
        if (helper.role == Nonterminal::Role::repetition) {
            for (auto& [label, tally] : tallies) tally.most = many;
        }
        return of_helper_[{id, first_leaf}] = std::move(tallies);
    }

    const Grammar& grammar_;
    const AstSchema& schema_;
    const Rule* written_ = nullptr;  // the rule whose labels apply
    std::map<std::pair<NonterminalId, std::uint32_t>, Tallies> of_helper_;
    std::size_t symbols_seen_ = 0;
};

std::uint64_t fingerprint_of(const AstSchema& schema) {
    std::string description;
    const auto add = [&](std::string_view text, const std::set<AstTypeId>& types) {
        description += text;
        for (const AstTypeId type : types) description += compose(" {}", type.index);
        description += '\n';
    };
    add("", schema.roots);
    for (const AstType& type : schema.types) {
        add(type.name, type.classes);
        for (const auto& [label, count, types] : type.accessors)
            add(compose("{} {} {}", schema.labels[label - 1], label, static_cast<int>(count)),
                types);
    }
    return load_word(hash_of(description).data());
}

}  // namespace

AstSchema::AstSchema(const Grammar& grammar) {
    add_default_labels(grammar, *this);
    add_types(grammar, *this);
    flatten_unions(grammar, *this);
    for (AstType& type : types) {
        if (type.kind != TypeKind::union_type)
            type.accessors = ChildCounter(grammar, *this).accessors_of(type);
    }
    fingerprint = fingerprint_of(*this);
}

std::set<AstTypeId> AstSchema::classes_of(const std::set<AstTypeId>& some_types) const {
    std::set<AstTypeId> classes;
    for (const AstTypeId type : some_types)
        classes.insert(types[type].classes.begin(), types[type].classes.end());
    return classes;
}

}  // namespace plyx::detail
