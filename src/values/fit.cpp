#include "values/fit.hpp"

#include <algorithm>

#include "text/compose.hpp"
#include "types/type_name.hpp"

namespace plyx::detail {

std::size_t member_count(std::span<const Shape> parts) {
    if (parts.size() == 1) return 1;
    return static_cast<std::size_t>(std::ranges::count(parts, false, &Shape::punctuation));
}

const Shape& member(std::span<const Shape> parts, std::size_t index) {
    for (const Shape& part : parts) {
        if (!part.punctuation && index-- == 0) return part;
    }
    return parts.front();
}

const Shape& unwrapped(const Shape& shape) {
    const Shape* inner = &shape;
    while (inner->kind == Shape::Kind::group && member_count(inner->parts) == 1) {
        inner = &member(inner->parts, 0);
    }
    return *inner;
}

bool is_text_form(Form form) {
    return form == Form::token || form == Form::view || form == Form::string;
}

std::optional<Misfit> Fit::check(const Rule& rule, const Shape& item, const ValueType& wanted) {
    if (wanted.form == Form::skip) return std::nullopt;
    const Shape& shape = unwrapped(item);
    if (shape.tail_item)
        return check_tail(rule.rhs[shape.first].nonterminal(), *shape.tail_item, wanted);
    Misfit misfit{&shape, &wanted, std::nullopt};
    if (shape.kind == Shape::Kind::symbol) {
        const SymbolId symbol = misfit.symbol.emplace(rule.rhs[shape.first]);
        if (!symbol.is_terminal()) on_use(symbol.nonterminal(), wanted);
        if (symbol_fits(symbol, wanted)) return std::nullopt;
    }
    if (wanted.form == Form::located) return check(rule, shape, *wanted.parts[0]);

    if (shape.kind == Shape::Kind::option && wanted.form == Form::option) {
        if (shape.parts.empty()) return std::nullopt;
        return check(rule, shape.parts[0], *wanted.parts[0]);
    }
    if (shape.kind == Shape::Kind::repetition && wanted.form == Form::vector) {
        if (shape.count == 0) return std::nullopt;
        return check_elements(rule.rhs[shape.first].nonterminal(), *wanted.parts[0]);
    }
    if (shape.kind == Shape::Kind::group && wanted.form == Form::tuple &&
        member_count(shape.parts) == wanted.part_count) {
        for (std::size_t i = 0; i < wanted.part_count; ++i) {
            if (auto inner = check(rule, member(shape.parts, i), *wanted.parts[i])) return inner;
        }
        return std::nullopt;
    }
    return misfit;
}

bool Fit::symbol_fits(SymbolId symbol, const ValueType& wanted) const {
    const ValueType* held = types_[grammar_.number(symbol)];
    if (same_type(held, &wanted)) return true;
    if (!symbol.is_terminal()) {
        return held != nullptr && held->form == Form::token && is_text_form(wanted.form);
    }
    return held == nullptr ? is_text_form(wanted.form) : wanted.form == Form::token;
}

std::optional<Misfit> Fit::check_elements(NonterminalId repetition, const ValueType& wanted) {
    if (!on_use(repetition, wanted)) return std::nullopt;
    for (const RuleId id : grammar_.nonterminals[repetition].rules) {
        const Rule& rule = grammar_.uninlined(grammar_.rules[id]);
        if (auto misfit = check(rule, rule.items[0], wanted)) return misfit;
    }
    return std::nullopt;
}

std::optional<Misfit> Fit::check_tail(NonterminalId tail, std::uint32_t item,
                                      const ValueType& wanted) {
    if (!checked_tails_.emplace(tail, item, &wanted).second) return std::nullopt;
    for (const RuleId id : grammar_.nonterminals[tail].rules) {
        const Rule& rule = grammar_.uninlined(grammar_.rules[id]);
        if (auto misfit = check(rule, rule.items[item], wanted)) return misfit;
    }
    return std::nullopt;
}

std::string Fit::explain(const Misfit& misfit, std::string_view origin) const {
    const std::string is = [&]() -> std::string {
        switch (misfit.shape->kind) {
            case Shape::Kind::option:
                return "a std::optional";
            case Shape::Kind::repetition:
                return "a std::vector";
            case Shape::Kind::group:
                return compose("a std::tuple of {}", member_count(misfit.shape->parts));
            case Shape::Kind::symbol:
                break;
        }
        const ValueType* held = types_[grammar_.number(*misfit.symbol)];
        if (!misfit.symbol->is_terminal()) return type_name(held);
        return held == nullptr ? "plyx::Token, std::string_view or std::string"
                               : type_name(held) + " or plyx::Token";
    }();
    const std::string_view written = misfit.shape->place.text();
    const char* quote = written.starts_with('\'') || written.starts_with('"') ? "" : "'";
    return compose("{}{}{} is {}{}, not {}", quote, written, quote, is, origin,
                   type_name(misfit.wanted));
}

}  // namespace plyx::detail
