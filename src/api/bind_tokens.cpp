#include "api/bind_tokens.hpp"

#include <algorithm>
#include <set>

#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

std::string describe_value(const ValueType* type) {
    return type == nullptr ? "no value" : "a value of the type " + type_name(type);
}

// All rules that make one terminal give it one type.
class TerminalTypes {
public:
    TerminalTypes(const Grammar& grammar, TokenSemantics& semantics, Diagnostics& diagnostics)
        : grammar_(grammar), semantics_(semantics), diagnostics_(diagnostics) {
        semantics.values.resize(grammar.terminals.size());
        semantics.typed_at.resize(grammar.terminals.size());
    }

    void give(TerminalId terminal, Conversion conversion, const Place& place) {
        if (conversion.type == nullptr && declared_.contains(terminal)) return;
        Conversion& known = semantics_.values[terminal];
        Place& first = semantics_.typed_at[terminal];
        if (first.document == nullptr) {
            first = place;
            known = conversion;
        } else if (!same_type(known.type, conversion.type)) {
            diagnostics_.error(place, "type",
                               compose("this gives {} {}, but {} gives it {}",
                                       grammar_.name(terminal), describe_value(conversion.type),
                                       first.file_and_line(), describe_value(known.type)));
        } else if (known.from_text == nullptr) {
            known.from_text = conversion.from_text;
        }
    }

    // `tokens<T>` also converts the text of the rules that name no type themselves.
    void declare(TerminalId terminal, Conversion conversion, const Place& place) {
        give(terminal, conversion, place);
        if (conversion.from_text != nullptr) declared_.insert(terminal);
    }

private:
    std::set<TerminalId> declared_;
    const Grammar& grammar_;
    TokenSemantics& semantics_;
    Diagnostics& diagnostics_;
};

Conversion conversion_of(const TokenCode& code) {
    if (code.callback == nullptr || code.callback->result == nullptr) return code.conversion;
    return {code.callback->result, nullptr, code.callback->make_default};
}

std::shared_ptr<const Callback> handler_at(
    const std::vector<std::shared_ptr<const Callback>>& handlers,
    std::optional<std::size_t> index) {
    return index ? handlers[*index] : nullptr;
}

void bind_invention(const std::shared_ptr<const Action>& make, const Grammar& grammar,
                    TokenSemantics& semantics, Diagnostics& diagnostics) {
    const std::string_view name = make->place.text();
    const auto found = std::ranges::find(grammar.terminals, name, &Terminal::name);
    if (found == grammar.terminals.end()) {
        diagnostics.error(make->place, "undefined", compose("there is no terminal '{}'", name));
        return;
    }
    const TerminalId terminal(static_cast<std::size_t>(found - grammar.terminals.begin()));
    const ValueType* wanted = semantics.values[terminal].type;
    if (make->parameters[0] != nullptr || make->takes_production || make->takes_control ||
        make->takes_comments) {
        diagnostics.error(make->place, "type", "what invents a value takes nothing, or a Context");
    } else if (!same_type(make->result, wanted)) {
        diagnostics.error(make->place, "type",
                          compose("this invents {} with {}, but the terminal has {}", name,
                                  describe_value(make->result), describe_value(wanted)));
    }
    semantics.inventions[terminal] = make;
}

}  // namespace

TokenSemantics bind_tokens(const SpecCode& spec, const Language& language,
                           Diagnostics& diagnostics) {
    const Grammar& grammar = language.grammar;
    TokenSemantics semantics;
    TerminalTypes types(grammar, semantics, diagnostics);
    for (const auto& [name, conversion] : spec.declared_types) {
        for (const TerminalId terminal : grammar.terminals.ids()) {
            if (grammar.name(terminal) == name.text)
                types.declare(terminal, conversion, name.place);
        }
    }
    for (const TokenRule& rule : language.lexicon.rules) {
        const TokenCode code = rule.definition ? spec.tokens[*rule.definition] : TokenCode{};
        semantics.callbacks.add(code.callback);
        if (rule.terminal) types.give(*rule.terminal, conversion_of(code), rule.place);
        for (const Keyword& keyword : rule.keywords)
            types.give(keyword.terminal, {}, keyword.place);
    }
    for (const LexerState& state : language.lexicon.states) {
        semantics.on_error.add(handler_at(spec.error_handlers, state.error_handler));
        semantics.on_eof.add(handler_at(spec.eof_handlers, state.eof_handler));
    }
    semantics.inventions.resize(grammar.terminals.size());
    for (const auto& make : spec.inventions) bind_invention(make, grammar, semantics, diagnostics);
    return semantics;
}

EnvUse find_env(const SpecCode& spec, bool runs_actions, Diagnostics& diagnostics) {
    EnvUse use;
    const void* previous = nullptr;
    const auto note = [&](const auto& code) {
        // The alternatives of one docstring share their action.
        if (code == nullptr || code->env == nullptr || code.get() == previous) return;
        previous = code.get();
        if (use.type == nullptr) use = {.type = code->env, .place = code->place};
        use.changes = use.changes || !code->env->is_const;
        if (*use.type->id == *code->env->id) return;
        diagnostics.error(
            code->place, "env",
            compose("this takes a Context<{}>, but {} takes a Context<{}>: a language has one",
                    type_name(*code->env->id), use.place.file_and_line(),
                    type_name(*use.type->id)));
    };
    for (const TokenCode& token : spec.tokens) note(token.callback);
    for (const auto& handler : spec.error_handlers) note(handler);
    for (const auto& handler : spec.eof_handlers) note(handler);
    use.is_for_lexer = use.type != nullptr;
    if (runs_actions) {
        bool has_lexer_feedback = false;
        const auto note_action = [&](const std::shared_ptr<const Action>& action) {
            note(action);
            has_lexer_feedback =
                has_lexer_feedback ||
                (action != nullptr &&
                 (action->takes_control ||
                  (use.is_for_lexer && action->env != nullptr && !action->env->is_const)));
        };
        for (const auto& action : spec.actions) note_action(action);
        for (const auto& [instance, action] : spec.instance_actions) note_action(action);
        for (const auto& make : spec.inventions) note(make);
        use.has_lexer_feedback = has_lexer_feedback;
    }
    return use;
}

}  // namespace plyx::detail
