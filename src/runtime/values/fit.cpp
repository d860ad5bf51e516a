#include "runtime/values/fit.hpp"

#include <algorithm>

#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"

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

std::optional<std::size_t> index_in(const ValueType& variant, const ValueType* type) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < variant.part_count; ++i) {
        if (!same_type(variant.parts[i], type)) continue;
        if (found) return std::nullopt;
        found = i;
    }
    return found;
}

bool can_hold(const ValueType* wanted, const ValueType* type) {
    if (wanted == nullptr || type == nullptr || wanted->form != Form::variant) return false;
    const auto is_alternative = [&](const ValueType* one) {
        return index_in(*wanted, one).has_value();
    };
    return is_alternative(type) ||
           (type->form == Form::variant &&
            std::ranges::all_of(std::span(type->parts, type->part_count), is_alternative));
}

VariantMember member_for(const ValueType& variant, const ValueType& type, void* value) {
    if (const auto index = index_in(variant, &type)) return {*index, value};
    const VariantMember held = type.variant->held(value);
    return {index_in(variant, type.parts[held.index]).value(), held.value};
}

std::optional<Misfit> Fit::check(const Rule& rule, const Shape& item, const ValueType& wanted) {
    if (wanted.form == Form::skip) return std::nullopt;
    const Shape& shape = unwrapped(item);
    if (item.is_ambiguous || shape.is_ambiguous) on_ambiguous(rule, item);
    if (shape.tail_item)
        return check_helper(rule.rhs[shape.first].nonterminal(), *shape.tail_item, wanted);
    Misfit misfit{&shape, &wanted, std::nullopt};
    if (shape.kind == Shape::Kind::symbol) {
        const SymbolId symbol = misfit.symbol.emplace(rule.rhs[shape.first]);
        if (!symbol.is_terminal()) on_use(symbol.nonterminal(), wanted);
        if (symbol_fits(symbol, wanted)) return std::nullopt;
    }
    if (wanted.form == Form::located) return check(rule, shape, *wanted.parts[0]);
    if (wanted.form == Form::variant && choose(rule, shape, wanted)) return std::nullopt;
    if (wanted.form == Form::monostate &&
        (shape.punctuation || (shape.kind == Shape::Kind::group && member_count(shape.parts) == 0)))
        return std::nullopt;

    if (shape.kind == Shape::Kind::option && wanted.form == Form::option) {
        if (shape.parts.empty()) return std::nullopt;
        return check(rule, shape.parts[0], *wanted.parts[0]);
    }
    if (shape.kind == Shape::Kind::repetition && wanted.form == Form::vector) {
        if (shape.count == 0) return std::nullopt;
        const NonterminalId repetition = rule.rhs[shape.first].nonterminal();
        on_use(repetition, wanted);
        return check_helper(repetition, 0, *wanted.parts[0]);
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

std::optional<std::size_t> Fit::choose(const Rule& rule, const Shape& item,
                                       const ValueType& variant) {
    const auto rank_of = [](Form form) {
        return form == Form::monostate ? 0 : form == Form::skip ? 2 : 1;
    };
    for (const int rank : {0, 1, 2}) {
        for (std::size_t i = 0; i < variant.part_count; ++i) {
            const ValueType& part = *variant.parts[i];
            // Only types tell the alternatives apart, so one that occurs twice is no choice.
            if (rank_of(part.form) == rank && !check(rule, item, part))
                return index_in(variant, &part);
        }
    }
    return std::nullopt;
}

bool Fit::symbol_fits(SymbolId symbol, const ValueType& wanted) const {
    const ValueType* held = types_[grammar_.number(symbol)];
    if (same_type(held, &wanted) || can_hold(&wanted, held)) return true;
    if (symbol.is_terminal())
        return held == nullptr ? is_text_form(wanted.form) : wanted.form == Form::token;
    if (held == nullptr) return wanted.form == Form::monostate;
    return held->form == Form::token && is_text_form(wanted.form);
}

std::optional<Misfit> Fit::check_helper(NonterminalId helper, std::uint32_t item,
                                        const ValueType& wanted) {
    const auto [entry, is_new] = checked_helpers_.try_emplace({helper, item, &wanted});
    std::optional<Misfit>& misfit = entry->second;
    if (!is_new) return misfit;
    for (const RuleId id : grammar_.nonterminals[helper].rules) {
        const Rule& rule = grammar_.uninlined(grammar_.rules[id]);
        misfit = check(rule, rule.items[item], wanted);
        if (misfit) break;
    }
    return misfit;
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
    const ValueType& wanted = *misfit.wanted;
    const bool is_variant = wanted.form == Form::variant;
    const bool has_repeats =
        is_variant && !std::ranges::all_of(std::span(wanted.parts, wanted.part_count),
                                           [&](const ValueType* part) {
                                               return index_in(wanted, part).has_value();
                                           });
    return compose("{}{}{} is {}{}, {} {}", quote, written, quote, is, origin,
                   has_repeats  ? "which must be exactly one alternative of"
                   : is_variant ? "which is no alternative of"
                                : "not",
                   type_name(&wanted));
}

}  // namespace plyx::detail
