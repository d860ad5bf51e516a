#include "api/bind_actions.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "plyx/detail/box.hpp"
#include "runtime/types/type_name.hpp"
#include "runtime/values/fit.hpp"
#include "runtime/values/inlined_calls.hpp"
#include "runtime/values/missing_actions.hpp"
#include "runtime/values/repetition.hpp"
#include "runtime/values/type_check.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

void drop_values(const Call& /*call*/, Slot* first, const char* /*text*/, Frame& frame) {
    destroy_values(frame, first);
}

// The call of an action whose result is one alternative of its rule's variant.
struct WrappedCall {
    Call call;
    const ValueType* result;
    const ValueType* variant;
};

void call_and_wrap(const Call& outer, Slot* first, const char* text, Frame& frame) {
    const auto& [call, result, variant] = *static_cast<const WrappedCall*>(outer.action);
    call.invoke(call, first, text, frame);
    // Until the variant is there, the slot must not claim to hold one: a move may throw.
    first->symbol = Slot::no_value;
    const auto destroy = [type = result](void* value) {
        if (type->destroy != nullptr) type->destroy(value);
    };
    std::unique_ptr<void, decltype(destroy)> returned(first->storage(), destroy);
    Box aside;
    aside.put(*result, returned.get());
    returned.reset();
    variant->variant->construct(first->storage(), member_for(*variant, *result, aside.value()));
    first->symbol = call.symbol;
}

// Switches the call to the action's quicker `invoke`, if its arguments allow that.
void make_direct(const Action& action, Call& call) {
    if (action.invoke_directly == nullptr || call.destroys) return;
    for (std::size_t i = 0; action.parameters[i] != nullptr; ++i) {
        const Argument& argument = call.arguments[i];
        const Form form = action.parameters[i]->form;
        const auto needed =
            form == Form::view ? Argument::Access::terminal : Argument::Access::stored;
        if ((form != Form::skip && argument.access != needed) || argument.offset > UINT16_MAX)
            return;
        call.offsets.at(i) = static_cast<std::uint16_t>(argument.offset);
    }
    call.invoke = action.invoke_directly;
}

class CallMaker {
public:
    CallMaker(const Grammar& grammar, RuleSemantics& semantics)
        : grammar_(grammar), layout_(semantics.layout) {
        semantics.owned.push_back(arguments_);
        semantics.owned.push_back(steps_);
        semantics.owned.push_back(wrapped_);
    }

    Call make(const Rule& rule, const Action* action) {
        Call call{.rule = &rule,
                  .symbol = grammar_.number(rule.lhs),
                  .destroys = needs_destroying(rule.rhs)};
        if (rule.fails()) return call;  // The Program has its own call for these.
        const ValueType* type = layout_.types[call.symbol];
        if (action != nullptr) {
            call.invoke = action->invoke;
            call.action = action->object;
            if (!action->takes_production) {
                call.arguments = bind(rule, *items_for(rule, *action), action->parameters);
                make_direct(*action, call);
            }
            if (!same_type(action->result, type)) {
                call.action = &wrapped_->emplace_back(WrappedCall{call, action->result, type});
                call.invoke = call_and_wrap;
            }
        } else if (type == nullptr) {
            call.invoke = call.destroys ? drop_values : nullptr;
        } else if (!rule.alternative) {
            call.invoke = add_to_repetition;
        } else {
            call.arguments = bind(rule, {passed_item(rule)}, &type);
            const bool is_in_place = call.arguments->access == Argument::Access::stored &&
                                     call.arguments->offset == 0 &&
                                     !needs_destroying(std::span(rule.rhs).subspan(1));
            call.invoke = is_in_place ? nullptr : type->pass_on;
        }
        return call;
    }

    // Makes one call of the reductions that an inlined rule stands for. `uninlined` has the calls
    // of the rules before inlining.
    Call join(const Rule& rule, const IdVector<RuleId, Call>& uninlined) {
        std::vector<InlinedCall> steps;
        for (const auto [step, end] : rule.steps) {
            const Call& call = uninlined[RuleId(step)];
            const bool is_idle = call.invoke == nullptr && call.rule->rhs.size() == 1;
            if (!is_idle || step == rule.steps.back().rule) steps.push_back({call, end});
        }
        if (steps.size() == 1) return steps[0].call;
        return {.invoke = reduce_inlined,
                .action = &steps_->emplace_back(std::move(steps)),
                .rule = &rule,
                .symbol = grammar_.number(rule.lhs)};
    }

private:
    bool needs_destroying(std::span<const SymbolId> symbols) const {
        return std::ranges::any_of(symbols, [&](SymbolId symbol) {
            const ValueType* type = layout_.types[grammar_.number(symbol)];
            return type != nullptr && type->destroy != nullptr;
        });
    }

    const Argument* bind(const Rule& rule, const std::vector<const Shape*>& items,
                         const ValueType* const* types) {
        std::vector<Argument>& arguments = arguments_->emplace_back();
        for (const Shape* item : items) arguments.push_back(argument_for(rule, *item, *types++));
        return arguments.data();
    }

    Argument argument_for(const Rule& rule, const Shape& item, const ValueType* wanted) const {
        const Shape& shape = unwrapped(item);
        if (!shape.is_plain_symbol()) return {.shape = &item};
        const SymbolId symbol = rule.rhs[shape.first];
        Argument argument{.offset = static_cast<std::uint32_t>(shape.first * layout_.stride),
                          .shape = &item};
        if (same_type(layout_.types[grammar_.number(symbol)], wanted)) {
            argument.access = Argument::Access::stored;
        } else if (symbol.is_terminal()) {
            argument.access = Argument::Access::terminal;
        }
        return argument;
    }

    const Grammar& grammar_;
    const SlotLayout& layout_;
    std::shared_ptr<std::deque<std::vector<Argument>>> arguments_ =
        std::make_shared<std::deque<std::vector<Argument>>>();
    std::shared_ptr<std::deque<std::vector<InlinedCall>>> steps_ =
        std::make_shared<std::deque<std::vector<InlinedCall>>>();
    std::shared_ptr<std::deque<WrappedCall>> wrapped_ = std::make_shared<std::deque<WrappedCall>>();
};

const Action* action_of(const Rule& rule, const Grammar& grammar, const SpecCode& spec) {
    if (!rule.alternative || rule.fails()) return nullptr;
    if (!spec.instance_actions.empty()) {
        const auto own = spec.instance_actions.find({*rule.alternative, grammar.name(rule.lhs)});
        if (own != spec.instance_actions.end()) return own->second.get();
    }
    return spec.actions[*rule.alternative].get();
}

// Whether the action's parameters can stand for the items of a rule that only wraps one item. Three
// parameters for `e '+' e` do not stand for `'(' e ')'`, since the first cannot take a bracket.
bool suits_wrapper(const Action& action, const Rule& rule) {
    const auto items = items_for(rule, action);
    if (!items) return false;
    return items->size() < 2 || is_text_form(action.parameters[0]->form) ||
           action.parameters[0]->form == Form::skip || action.parameters[0]->form == Form::located;
}

// An action that is given by name need not suit the alternatives that only wrap an item. With
// `sum : sum '+' term | term`, an action of two parameters leaves `term` to be passed on.
IdVector<RuleId, const Action*> actions_of(const Grammar& grammar, const SpecCode& spec) {
    IdVector<RuleId, const Action*> actions;
    std::set<const Action*> used_elsewhere;
    for (const Rule& rule : grammar.rules) {
        const Action* action = actions.emplace_back(action_of(rule, grammar, spec));
        if (action != nullptr && is_given_by_name(*action) && !action->takes_production &&
            !only_wraps_an_item(grammar, rule))
            used_elsewhere.insert(action);
    }
    for (const RuleId id : actions.ids()) {
        const Rule& rule = grammar.rules[id];
        if (used_elsewhere.contains(actions[id]) && only_wraps_an_item(grammar, rule) &&
            !suits_wrapper(*actions[id], rule))
            actions[id] = nullptr;
    }
    return actions;
}

// A type that is declared for an instance of a template overrides that of the template.
IdVector<NonterminalId, const DeclaredRuleType*> declared_types_of(const Grammar& grammar,
                                                                   const SpecCode& spec,
                                                                   Diagnostics& diagnostics) {
    std::map<std::string_view, const DeclaredRuleType*> by_name;
    for (const DeclaredRuleType& declared : spec.rule_types) {
        const DeclaredRuleType& first = *by_name.emplace(declared.name, &declared).first->second;
        if (same_type(first.type, declared.type)) continue;
        diagnostics.error(declared.place, "type",
                          compose("'{}' is declared to be {} already ({})", declared.name,
                                  type_name(first.type), first.place.file_and_line()));
    }
    IdVector<NonterminalId, const DeclaredRuleType*> types;
    for (const Nonterminal& symbol : grammar.nonterminals) {
        auto found = by_name.find(symbol.name);
        if (found == by_name.end()) found = by_name.find(rule_name_of(symbol.name));
        types.add(symbol.is_written() && found != by_name.end() ? found->second : nullptr);
    }
    return types;
}

// Types are checked on the rules as they were before inlining, where each has its own action.
Grammar with_inline_rules(Grammar grammar) {
    grammar.rules = std::exchange(grammar.before_inlining, {});
    index_rules(grammar);
    return grammar;
}

}  // namespace

std::vector<std::uint32_t> find_rules_with_control(const SpecCode& spec, const Grammar& grammar) {
    const auto takes_control = [&](const Rule& rule) {
        const Action* action = action_of(rule, grammar, spec);
        return action != nullptr && action->takes_control;
    };
    const auto step_takes_control = [&](InlinedStep step) {
        return takes_control(grammar.before_inlining[RuleId(step.rule)]);
    };
    std::vector<std::uint32_t> found;
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        if (takes_control(rule) || std::ranges::any_of(rule.steps, step_takes_control))
            found.push_back(id.index);
    }
    return found;
}

RuleSemantics bind_actions(const SpecCode& spec, const Grammar& grammar,
                           const TokenSemantics& tokens, const WantedResult& result,
                           Diagnostics& diagnostics) {
    const std::optional<Grammar> uninlined =
        grammar.before_inlining.empty() ? std::nullopt : std::optional(with_inline_rules(grammar));
    const auto& rules = uninlined ? grammar.before_inlining : grammar.rules;
    const Grammar& checked = uninlined ? *uninlined : grammar;
    const RuleCode code{actions_of(checked, spec), declared_types_of(checked, spec, diagnostics)};
    RuleSemantics semantics{
        .layout = SlotLayout(check_types(checked, code, tokens, result, diagnostics)),
        .owned = {spec.actions.begin(), spec.actions.end()}};
    for (const auto& [instance, action] : spec.instance_actions) semantics.owned.push_back(action);
    if (diagnostics.error_count() > 0) return semantics;

    CallMaker maker(grammar, semantics);
    for (const RuleId rule : rules.ids())
        semantics.calls.add(maker.make(rules[rule], code.actions[rule]));
    if (uninlined) {
        const IdVector<RuleId, Call> calls = std::exchange(semantics.calls, {});
        for (const Rule& rule : grammar.rules) semantics.calls.add(maker.join(rule, calls));
    }
    return semantics;
}

}  // namespace plyx::detail
