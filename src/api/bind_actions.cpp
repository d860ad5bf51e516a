#include "api/bind_actions.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "values/fit.hpp"
#include "values/inlined_calls.hpp"
#include "values/repetition.hpp"
#include "values/type_check.hpp"

namespace plyx::detail {
namespace {

void drop_values(const Call& /*call*/, Slot* first, const char* /*text*/, Frame& frame) {
    destroy_values(frame, first);
}

void make_direct(const Action& action, Call& call) {
    if (action.invoke_directly == nullptr || call.destroys) return;
    for (std::size_t i = 0; action.parameters[i] != nullptr; ++i) {
        const Argument& argument = call.arguments[i];
        const bool is_text = action.parameters[i]->form == Form::view;
        if ((is_text && argument.access != Argument::Access::terminal) ||
            argument.offset > UINT16_MAX) {
            return;
        }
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
    }

    Call make(const Rule& rule, const Action* action) {
        Call call{.rule = &rule,
                  .symbol = grammar_.number(rule.lhs),
                  .destroys = needs_destroying(rule.rhs)};
        const ValueType* type = layout_.types[call.symbol];
        if (action != nullptr) {
            call.invoke = action->invoke;
            call.action = action->object;
            if (!action->takes_production) {
                call.arguments = bind(rule, *items_for(rule, *action), action->parameters);
                make_direct(*action, call);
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

    // `uninlined` has the calls of the rules before inlining.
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
};

const Action* action_of(const Rule& rule, const Grammar& grammar, const SpecCode& spec) {
    if (!rule.alternative) return nullptr;
    if (!spec.instance_actions.empty()) {
        const auto own = spec.instance_actions.find({*rule.alternative, grammar.name(rule.lhs)});
        if (own != spec.instance_actions.end()) return own->second.get();
    }
    return spec.actions[*rule.alternative].get();
}

// To the check of types, an inline rule is one like any other.
Grammar with_inline_rules(Grammar grammar) {
    grammar.rules = std::exchange(grammar.before_inlining, {});
    index_rules(grammar);
    return grammar;
}

}  // namespace

RuleSemantics bind_actions(const SpecCode& spec, const Grammar& grammar,
                           const TokenSemantics& tokens, const WantedResult& result,
                           Diagnostics& diagnostics) {
    const std::optional<Grammar> uninlined =
        grammar.before_inlining.empty() ? std::nullopt : std::optional(with_inline_rules(grammar));
    const auto& rules = uninlined ? grammar.before_inlining : grammar.rules;
    RuleActions actions;
    for (const Rule& rule : rules) actions.add(action_of(rule, grammar, spec));
    RuleSemantics semantics{.layout = SlotLayout(check_types(uninlined ? *uninlined : grammar,
                                                             actions, tokens, result, diagnostics)),
                            .owned = {spec.actions.begin(), spec.actions.end()}};
    for (const auto& [instance, action] : spec.instance_actions) semantics.owned.push_back(action);
    if (diagnostics.error_count() > 0) return semantics;

    CallMaker maker(grammar, semantics);
    for (const RuleId rule : rules.ids())
        semantics.calls.add(maker.make(rules[rule], actions[rule]));
    if (uninlined) {
        const IdVector<RuleId, Call> calls = std::exchange(semantics.calls, {});
        for (const Rule& rule : grammar.rules) semantics.calls.add(maker.join(rule, calls));
    }
    return semantics;
}

}  // namespace plyx::detail
