#include "values/natural_types.hpp"

#include "plyx/detail/describe.hpp"
#include "text/compose.hpp"
#include "types/type_name.hpp"
#include "values/fit.hpp"

namespace plyx::detail {
namespace {

class TypeFlow {
public:
    TypeFlow(const Grammar& grammar, const RuleActions& actions)
        : grammar_(grammar),
          actions_(actions),
          types_(grammar.nonterminals.size()),
          passers_(grammar.symbol_count()) {
        for (const RuleId id : grammar.rules.ids()) {
            const Rule& rule = grammar.rules[id];
            const Shape* item = is_bare(id) ? passed_item(rule) : nullptr;
            if (item == nullptr || !unwrapped(*item).is_plain_symbol()) continue;
            passers_[grammar.number(rule.rhs[unwrapped(*item).first])].push_back(id);
        }
    }

    void take_from_actions(Diagnostics& diagnostics) {
        const Action* reported = nullptr;
        for (const RuleId id : grammar_.rules.ids()) {
            const Action* action = actions_[id];
            if (action == nullptr) continue;
            const Rule& rule = grammar_.rules[id];
            NaturalType& known = types_[rule.lhs];
            if (!known.rule) known = {action->result, id, true};
            if (same_type(known.type, action->result) || action == reported) continue;
            reported = action;
            const Rule& first = grammar_.rules[*known.rule];
            diagnostics
                .error(action->place, "type",
                       compose("the action of `{}` returns {}, but that of `{}` ({}) returns {}",
                               written_rule(grammar_, rule), type_name(action->result),
                               written_rule(grammar_, first),
                               actions_[*known.rule]->place.file_and_line(), type_name(known.type)))
                .notes.emplace_back("`rule<T>(text, action)` converts an action's result to T");
        }
    }

    // One alternative with no value leaves the whole nonterminal without.
    void spread_void() {
        for (const RuleId id : grammar_.rules.ids()) {
            if (is_bare(id) && passed_item(grammar_.rules[id]) == nullptr) give(id, nullptr);
        }
        spread_from_actions(/*with_value=*/false);
    }

    void spread_from_actions(bool with_value) {
        for (const NonterminalId id : types_.ids()) {
            const NaturalType natural = types_[id];
            if (natural.from_action && (natural.type != nullptr) == with_value) {
                for (const RuleId passer : passers_[grammar_.number(id)])
                    give(passer, natural.type);
            }
        }
    }

    void spread_from_terminals(const TokenSemantics& tokens, bool with_value) {
        for (const TerminalId id : grammar_.terminals.ids()) {
            const ValueType* type = tokens.values[id].type;
            if ((type != nullptr) != with_value) continue;
            for (const RuleId passer : passers_[id.index]) {
                give(passer, with_value ? type : type_of<Token>());
            }
        }
    }

    IdVector<NonterminalId, NaturalType> result() && { return std::move(types_); }

private:
    bool is_bare(RuleId id) const {
        return grammar_.rules[id].alternative && actions_[id] == nullptr;
    }

    // To the rule's left-hand side if that has no type yet, and to all that pass it on.
    void give(RuleId first, const ValueType* type) {
        std::vector<RuleId> waiting{first};
        while (!waiting.empty()) {
            const RuleId rule = waiting.back();
            waiting.pop_back();
            const NonterminalId lhs = grammar_.rules[rule].lhs;
            if (types_[lhs].rule) continue;
            types_[lhs] = {type, rule};
            const std::vector<RuleId>& passers = passers_[grammar_.number(lhs)];
            waiting.insert(waiting.end(), passers.begin(), passers.end());
        }
    }

    const Grammar& grammar_;
    const RuleActions& actions_;
    IdVector<NonterminalId, NaturalType> types_;
    std::vector<std::vector<RuleId>> passers_;  // by symbol number: the rules that pass it on
};

}  // namespace

const Shape* passed_item(const Rule& rule) {
    return member_count(rule.items) == 1 ? &member(rule.items, 0) : nullptr;
}

IdVector<NonterminalId, NaturalType> find_natural_types(const Grammar& grammar,
                                                        const RuleActions& actions,
                                                        const TokenSemantics& tokens,
                                                        Diagnostics& diagnostics) {
    TypeFlow flow(grammar, actions);
    flow.take_from_actions(diagnostics);
    flow.spread_void();
    flow.spread_from_actions(/*with_value=*/true);
    flow.spread_from_terminals(tokens, /*with_value=*/true);
    flow.spread_from_terminals(tokens, /*with_value=*/false);
    return std::move(flow).result();
}

}  // namespace plyx::detail
