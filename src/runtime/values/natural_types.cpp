#include "runtime/values/natural_types.hpp"

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "plyx/detail/describe.hpp"
#include "runtime/types/type_name.hpp"
#include "runtime/values/fit.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// Adds the symbols that an item can be. There can be several if the item lies in a tail, the helper
// rule into which the end of an alternative with many options is factored.
void add_symbols_of(const Grammar& grammar, const Rule& rule, const Shape& item,
                    std::set<std::pair<SymbolId, std::uint32_t>>& seen_tails,
                    std::set<SymbolId>& symbols) {
    const Shape& shape = unwrapped(item);
    if (shape.is_plain_symbol()) symbols.insert(rule.rhs[shape.first]);
    if (!shape.tail_item || !seen_tails.emplace(rule.rhs[shape.first], *shape.tail_item).second)
        return;
    for (const RuleId id : grammar.nonterminals[rule.rhs[shape.first].nonterminal()].rules) {
        const Rule& inner = grammar.rules[id];
        add_symbols_of(grammar, inner, inner.items[*shape.tail_item], seen_tails, symbols);
    }
}

class TypeFlow {
public:
    TypeFlow(const Grammar& grammar, const RuleCode& code)
        : grammar_(grammar),
          code_(code),
          types_(grammar.nonterminals.size()),
          passers_(grammar.symbol_count()) {
        for (const RuleId id : grammar.rules.ids()) {
            const Rule& rule = grammar.rules[id];
            const Shape* item = is_bare(id) ? passed_item(rule) : nullptr;
            if (item == nullptr) continue;
            std::set<std::pair<SymbolId, std::uint32_t>> seen_tails;
            std::set<SymbolId> passed;
            add_symbols_of(grammar, rule, *item, seen_tails, passed);
            for (const SymbolId symbol : passed) passers_[grammar.number(symbol)].push_back(id);
        }
        for (const NonterminalId id : types_.ids()) {
            if (code.types[id] != nullptr)
                types_[id] = {.type = code.types[id]->type, .is_known = true, .is_fixed = true};
        }
    }

    void take_from_actions(Diagnostics& diagnostics) {
        const Action* reported = nullptr;
        for (const RuleId id : grammar_.rules.ids()) {
            const Action* action = code_.actions[id];
            if (action == nullptr) continue;
            const NonterminalId lhs = grammar_.rules[id].lhs;
            NaturalType& known = types_[lhs];
            if (!known.is_known)
                known = {.type = action->result, .is_known = true, .is_fixed = true, .rule = id};
            const bool fits = same_type(known.type, action->result) ||
                              (code_.types[lhs] != nullptr && can_hold(known.type, action->result));
            if (!fits && std::exchange(reported, action) != action) report_result(id, diagnostics);
        }
    }

    // If one alternative has no value, the whole nonterminal has none.
    void spread_void() {
        for (const RuleId id : grammar_.rules.ids()) {
            if (is_bare(id) && passed_item(grammar_.rules[id]) == nullptr) give(id, nullptr);
        }
        spread_fixed_types(/*with_value=*/false);
    }

    void spread_fixed_types(bool with_value) {
        for (const NonterminalId id : types_.ids()) {
            const NaturalType natural = types_[id];
            if (natural.is_fixed && (natural.type != nullptr) == with_value) {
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
    // Whether the user wrote the rule, and it has neither an action nor `-> fail`.
    bool is_bare(RuleId id) const {
        return grammar_.rules[id].alternative && !grammar_.rules[id].fails() &&
               code_.actions[id] == nullptr;
    }

    void report_result(RuleId id, Diagnostics& diagnostics) const {
        const Rule& rule = grammar_.rules[id];
        const NaturalType& known = types_[rule.lhs];
        const DeclaredRuleType* declared = code_.types[rule.lhs];
        const std::string other =
            declared != nullptr ? compose("'{}' is declared ({}) to be", grammar_.name(rule.lhs),
                                          declared->place.file_and_line())
                                : compose("that of `{}` ({}) returns",
                                          written_rule(grammar_, grammar_.rules[known.rule]),
                                          code_.actions[known.rule]->place.file_and_line());
        const Action& action = *code_.actions[id];
        diagnostics
            .error(action.place, "type",
                   compose("the action of `{}` returns {}, but {} {}", written_rule(grammar_, rule),
                           type_name(action.result), other, type_name(known.type)))
            .notes.emplace_back(
                "`rule<T>(text, action)` converts an action's result to T, and "
                "`type<std::variant<...>>(name)` lets a rule have several types");
    }

    // Gives the type to the rule's left-hand side if that has none yet, and then to each
    // nonterminal that passes it on.
    void give(RuleId first, const ValueType* type) {
        std::vector<RuleId> waiting{first};
        while (!waiting.empty()) {
            const RuleId rule = waiting.back();
            waiting.pop_back();
            const NonterminalId lhs = grammar_.rules[rule].lhs;
            if (types_[lhs].is_known) continue;
            types_[lhs] = {.type = type, .is_known = true, .rule = rule};
            const std::vector<RuleId>& passers = passers_[grammar_.number(lhs)];
            waiting.insert(waiting.end(), passers.begin(), passers.end());
        }
    }

    const Grammar& grammar_;
    const RuleCode& code_;
    IdVector<NonterminalId, NaturalType> types_;
    std::vector<std::vector<RuleId>> passers_;  // by symbol number: the rules that pass it on
};

}  // namespace

const Shape* passed_item(const Rule& rule) {
    return member_count(rule.items) == 1 ? &member(rule.items, 0) : nullptr;
}

IdVector<NonterminalId, NaturalType> find_natural_types(const Grammar& grammar,
                                                        const RuleCode& code,
                                                        const TokenSemantics& tokens,
                                                        Diagnostics& diagnostics) {
    TypeFlow flow(grammar, code);
    flow.take_from_actions(diagnostics);
    flow.spread_void();
    flow.spread_fixed_types(/*with_value=*/true);
    flow.spread_from_terminals(tokens, /*with_value=*/true);
    flow.spread_from_terminals(tokens, /*with_value=*/false);
    return std::move(flow).result();
}

}  // namespace plyx::detail
