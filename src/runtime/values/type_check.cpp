#include "runtime/values/type_check.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include "plyx/detail/describe.hpp"
#include "runtime/types/type_name.hpp"
#include "runtime/values/fit.hpp"
#include "runtime/values/missing_actions.hpp"
#include "runtime/values/repetition.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

std::size_t parameter_count(const Action& action) {
    std::size_t count = 0;
    while (action.parameters[count] != nullptr) ++count;
    return count;
}

bool is_quoted_symbol(const Shape& item) {
    return item.punctuation && item.kind == Shape::Kind::symbol;
}

const ValueType* without_location(const ValueType* type) {
    while (type->form == Form::located) type = type->parts[0];
    return type;
}

bool takes_no_value(const ValueType& wanted) {
    const ValueType* nothing = type_of<std::monostate>();
    return same_type(&wanted, nothing) || can_hold(&wanted, nothing);
}

// A base of TypeChecker, so that it exists before the Fit that refers to it.
struct SymbolTypes {
    std::vector<const ValueType*> types;
};

class TypeChecker : private SymbolTypes, private Fit {
public:
    TypeChecker(const Grammar& grammar, const RuleCode& code, const TokenSemantics& tokens,
                Diagnostics& diagnostics)
        : Fit(grammar, types),
          grammar_(grammar),
          actions_(code.actions),
          declared_(code.types),
          tokens_(tokens),
          diagnostics_(diagnostics),
          natural_(find_natural_types(grammar, code, tokens, diagnostics)),
          is_settled_(grammar.nonterminals.size()) {
        for (const Conversion& value : tokens.values) types.push_back(value.type);
        types.resize(grammar.symbol_count());
        for (const NonterminalId id : natural_.ids()) {
            if (natural_[id].is_fixed) settle(id, natural_[id].type);
            if (grammar.nonterminals[id].role == Nonterminal::Role::tail)
                types[grammar.number(id)] = repetition_type();
        }
    }

    std::vector<const ValueType*> run(const WantedResult& result) && {
        if (result.type != nullptr) {
            for (const NonterminalId start : grammar_.starts) {
                if (result.start.empty() || grammar_.name(start) == result.start)
                    check_start(start, result);
            }
        }
        for (const RuleId id : grammar_.rules.ids()) {
            const Action* action = actions_[id];
            if (action != nullptr && !action->takes_production) {
                check_action(grammar_.rules[id], *action);
            }
        }
        check_passed_values();
        // An action that takes a Production accepts any types, so typed actions decide first.
        for (const RuleId id : grammar_.rules.ids()) {
            if (actions_[id] != nullptr && actions_[id]->takes_production) keep_values_of(id);
        }
        check_passed_values();
        return std::move(types);
    }

private:
    void settle(NonterminalId id, const ValueType* type) {
        is_settled_[id] = true;
        types[grammar_.number(id)] = type;
        if (type != nullptr) unchecked_.push_back(id);
    }

    // The first use of a nonterminal decides its type, if its own rules have not.
    void on_use(NonterminalId used, const ValueType& wanted) override {
        if (grammar_.nonterminals[used].role == Nonterminal::Role::repetition) {
            types[grammar_.number(used)] = repetition_type();
            return;
        }
        const ValueType* bare = without_location(&wanted);
        if (is_settled_[used] || bare->form == Form::skip) return;
        const NaturalType& natural = natural_[used];
        const bool keeps_own = natural.type != nullptr ? bare->form != Form::token
                                                       : natural.is_known && takes_no_value(*bare);
        settle(used, keeps_own ? natural.type : bare);
    }

    // Warns of an item such as one of `a? a?`. The tables show no conflict for it, since it matters
    // only to an action that takes the item.
    void on_ambiguous(const Rule& rule, const Shape& item) override {
        if (!reported_ambiguities_.insert(rule.place.text().data()).second) return;
        diagnostics_
            .warning(item.place, "reduce-reduce",
                     compose("a conflict within `{}`: a text can fit this item or another, and the "
                             "action gets it in the earlier one",
                             written_rule(grammar_, rule)),
                     {written_lhs(grammar_, rule)})
            .notes.emplace_back("cure: nest the options, as `[a a?]` does for `a? a?`");
    }

    void warn_of_ambiguous(const Rule& rule, const std::vector<Shape>& items) {
        for (const Shape& item : items) {
            if (item.is_ambiguous) on_ambiguous(rule, item);
            warn_of_ambiguous(rule, item.parts);
        }
    }

    void check_start(NonterminalId start, const WantedResult& result) {
        const bool has_own =
            natural_[start].type != nullptr && natural_[start].type->form != Form::token;
        if (!is_settled_[start]) settle(start, has_own ? natural_[start].type : result.type);
        const ValueType* type = types[grammar_.number(start)];
        if (same_type(type, result.type)) return;
        diagnostics_
            .error(result.place, "type",
                   compose("this builds a parser of {}, but the start symbol '{}' is {}{}",
                           type_name(result.type), grammar_.name(start), type_name(type),
                           origin_of(start)))
            .notes.emplace_back(
                grammar_.starts.size() > 1 && result.start.empty()
                    ? "`build<T>({.start = NAME})` makes a parser for one start symbol"
                    : "`rule<T>(text, action)` converts an action's result to T");
    }

    void check_action(const Rule& rule, const Action& action) {
        const auto items = items_for(rule, action);
        if (!items) return report_count(rule, action);
        for (std::size_t i = 0; i < items->size(); ++i) {
            if (const auto misfit = check(rule, *(*items)[i], *action.parameters[i])) {
                report(rule, *misfit, action.place,
                       compose("the action of `{}` takes the wrong type",
                               written_rule(grammar_, rule)));
            }
        }
    }

    // Checking one nonterminal can settle others.
    void check_passed_values() {
        while (!unchecked_.empty()) {
            const NonterminalId id = unchecked_.back();
            unchecked_.pop_back();
            for (const RuleId rule : grammar_.nonterminals[id].rules) {
                if (actions_[rule] == nullptr && !grammar_.rules[rule].fails())
                    check_passed_value(grammar_.rules[rule]);
            }
        }
    }

    void check_passed_value(const Rule& rule) {
        const ValueType& type = *types[grammar_.number(rule.lhs)];
        const auto needs = [&] {
            return compose("`{}` needs an action, since '{}' is {}{}", written_rule(grammar_, rule),
                           grammar_.name(rule.lhs), type_name(&type), origin_of(rule.lhs));
        };
        const Shape* item = passed_item(rule);
        if (item == nullptr) {
            if (!is_first_report(rule, rule.place)) return;
            diagnostics_.error(rule.place, "type", needs())
                .notes.emplace_back("without one, a rule passes on its only unquoted symbol");
        } else if (const auto misfit = check(rule, *item, type)) {
            Diagnostic* error = report(rule, *misfit, rule.place, needs());
            if (error != nullptr && misfit->symbol && !natural_[rule.lhs].is_fixed) {
                error->notes.push_back(
                    compose("or declare it with `type<std::variant<...>>(\"{}\")`",
                            grammar_.name(rule.lhs)));
            }
        }
    }

    // A Production can take any symbol of its rule, so each of them must have its value.
    void keep_values_of(RuleId first) {
        for (std::vector<RuleId> waiting{first}; !waiting.empty();) {
            const Rule& rule = grammar_.rules[waiting.back()];
            waiting.pop_back();
            warn_of_ambiguous(rule, rule.items);
            for (const SymbolId symbol : rule.rhs) {
                if (symbol.is_terminal() || is_settled_[symbol.nonterminal()]) continue;
                const NonterminalId id = symbol.nonterminal();
                const Nonterminal& used = grammar_.nonterminals[id];
                if (!used.holds_items()) {
                    settle(id, natural_[id].type);
                    continue;
                }
                is_settled_[id] = true;
                types[grammar_.number(id)] = repetition_type();
                waiting.insert(waiting.end(), used.rules.begin(), used.rules.end());
            }
        }
    }

    // Says where a symbol got its type, as in " by `expr : NUMBER` (calc.cpp:12)".
    std::string origin_of(SymbolId symbol) const {
        if (symbol.is_terminal()) {
            const Place& place = tokens_.typed_at[symbol.terminal()];
            return place.document ? compose(" by its token rule ({})", place.file_and_line()) : "";
        }
        const NaturalType& natural = natural_[symbol.nonterminal()];
        if (const DeclaredRuleType* declared = declared_[symbol.nonterminal()])
            return compose(" by its declaration ({})", declared->place.file_and_line());
        if (!natural.is_known || !same_type(natural.type, types[grammar_.number(symbol)])) {
            return " by its first use";
        }
        const Rule& rule = grammar_.rules[natural.rule];
        const Place& place = natural.is_fixed ? actions_[natural.rule]->place : rule.place;
        return compose(" by `{}` ({})", written_rule(grammar_, rule), place.file_and_line());
    }

    // A written alternative may have many plain rules, but each of its faults is reported once.
    bool is_first_report(const Rule& rule, const Place& place) {
        return reported_.emplace(*rule.alternative, place.span.begin).second;
    }

    // Returns null if this has been reported already.
    Diagnostic* report(const Rule& rule, const Misfit& misfit, const Place& code,
                       const std::string& lead) {
        if (misfit.symbol && !is_defined(*misfit.symbol)) return nullptr;
        if (!is_first_report(rule, misfit.shape->place)) return nullptr;
        // An action for a grammar file is reported in the C++, where it must be changed.
        const bool is_apart = code.file() != rule.place.file();
        return &diagnostics_.error(
            is_apart ? code : misfit.shape->place, "type",
            compose("{}: {}", lead,
                    explain(misfit, misfit.symbol ? origin_of(*misfit.symbol) : "")));
    }

    void report_count(const Rule& rule, const Action& action) {
        if (!is_first_report(rule, rule.place)) return;
        const auto unquoted =
            rule.items.size() - std::ranges::count_if(rule.items, is_quoted_symbol);
        const bool is_apart = action.place.file() != rule.place.file();
        Diagnostic& error =
            diagnostics_.error(is_apart ? action.place : rule.place, "parameters",
                               compose("the action takes {}, but `{}` has {}{}",
                                       counted(parameter_count(action), "symbol"),
                                       written_rule(grammar_, rule), rule.items.size(),
                                       unquoted == rule.items.size()
                                           ? ""
                                           : compose(", or {} without the quoted ones", unquoted)));
        error.notes.emplace_back(
            "plyx::Skip takes any symbol, and a plyx::Production& takes any alternative");
    }

    // An undefined symbol has an error already, and needs none about its type.
    bool is_defined(SymbolId symbol) const {
        return symbol.is_terminal() || !grammar_.nonterminals[symbol.nonterminal()].rules.empty();
    }

    const Grammar& grammar_;
    const IdVector<RuleId, const Action*>& actions_;
    const IdVector<NonterminalId, const DeclaredRuleType*>& declared_;
    const TokenSemantics& tokens_;
    Diagnostics& diagnostics_;
    IdVector<NonterminalId, NaturalType> natural_;
    IdVector<NonterminalId, bool> is_settled_;
    std::vector<NonterminalId> unchecked_;  // settled, but their rules with no action are unchecked
    std::set<const char*> reported_ambiguities_;
    std::set<std::pair<AlternativeId, std::size_t>> reported_;
};

}  // namespace

std::optional<std::vector<const Shape*>> items_for(const Rule& rule, const Action& action) {
    using Omits = bool (*)(const Shape&);
    const Omits nothing = [](const Shape&) { return false; };
    const Omits punctuation = [](const Shape& item) { return item.punctuation; };
    for (const Omits omits : {nothing, Omits{is_quoted_symbol}, punctuation}) {
        std::vector<const Shape*> items;
        for (const Shape& item : rule.items) {
            if (!omits(item)) items.push_back(&item);
        }
        if (items.size() == parameter_count(action)) return items;
    }
    return std::nullopt;
}

std::vector<const ValueType*> check_types(const Grammar& grammar, const RuleCode& code,
                                          const TokenSemantics& tokens, const WantedResult& result,
                                          Diagnostics& diagnostics) {
    std::vector<const ValueType*> types =
        TypeChecker(grammar, code, tokens, diagnostics).run(result);
    report_missing_actions(grammar, code, types, diagnostics);
    return types;
}

}  // namespace plyx::detail
