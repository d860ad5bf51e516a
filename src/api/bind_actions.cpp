#include "api/bind_actions.hpp"

#include <algorithm>
#include <deque>

#include "values/fit.hpp"
#include "values/repetition.hpp"
#include "values/type_check.hpp"

namespace plyx::detail {
namespace {

void drop_values(const Call& /*call*/, Slot* first, const char* /*text*/, Frame& frame) {
    destroy_values(frame, first);
}

class CallMaker {
public:
    CallMaker(const Grammar& grammar, RuleSemantics& semantics)
        : grammar_(grammar), layout_(semantics.layout) {
        semantics.owned.push_back(arguments_);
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
        if (shape.kind != Shape::Kind::symbol) return {.shape = &item};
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
};

}  // namespace

RuleSemantics bind_actions(const SpecCode& spec, const Grammar& grammar,
                           const TokenSemantics& tokens, const Goal& goal,
                           Diagnostics& diagnostics) {
    RuleActions actions;
    for (const Rule& rule : grammar.rules) {
        actions.add(rule.alternative ? spec.actions[*rule.alternative].get() : nullptr);
    }
    RuleSemantics semantics{.layout = SlotLayout(check_types(
                                grammar, actions, tokens, {goal.result, goal.place}, diagnostics)),
                            .owned = {spec.actions.begin(), spec.actions.end()}};
    if (diagnostics.error_count() > 0) return semantics;

    CallMaker maker(grammar, semantics);
    for (const RuleId rule : grammar.rules.ids()) {
        semantics.calls.add(maker.make(grammar.rules[rule], actions[rule]));
    }
    return semantics;
}

}  // namespace plyx::detail
