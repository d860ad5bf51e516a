// One written item of a rule that is being reduced, and how it becomes a C++ value.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "plyx/action.hpp"
#include "plyx/detail/slot.hpp"
#include "plyx/detail/value_type.hpp"
#include "plyx/token.hpp"

namespace plyx::detail {

class Operand {
public:
    // `first` is the slot of the rule's first symbol.
    Operand(Frame& frame, const Rule& rule, Slot* first, const Shape& shape)
        : Operand(frame, rule, first, shape, first->begin) {}

    Span span() const;
    std::string_view text() const;
    bool is_terminal() const;
    const std::string& symbol() const;
    // Where the value lies. This must be one symbol.
    void* storage() const;
    // The value, if this is one symbol that holds a `type`.
    void* stored(const ValueType& type) const;
    // The Token of a terminal.
    Token token() const;
    // The text of a terminal, or of the Token that a nonterminal holds.
    std::string_view token_text() const;
    // The alternative of `variant` that this becomes. The value is null if it has to be assembled.
    VariantMember choose(const ValueType& variant) const;

    // The number of elements in a repetition or an option.
    std::size_t size() const;
    // An element, or a member of a group.
    Operand operator[](std::size_t index) const;

    // Throws a GrammarError unless this fits `type`. `build` cannot check that for a Production.
    void require(const ValueType& type) const;

private:
    Operand(Frame& frame, const Rule& rule, Slot* first, const Shape& shape, std::size_t start);

    Slot* slot(std::size_t index) const;

    Frame* frame_;
    const Rule* rule_;
    Slot* first_;
    const Shape* written_;
    const Shape* shape_;  // the part of `written_` that has the value
    // The offset to use for an absent item that has no symbol of `rule_` before it.
    std::size_t start_;
};

// Moves the operand's value out.
template <class T>
T take(const Operand& operand);

template <Form F, class... Parts>
struct FormIs {
    static constexpr Form form = F;
    static constexpr std::size_t part_count = sizeof...(Parts);
    static constexpr const ValueType* parts[] = {type_of<Parts>()..., nullptr};
    static constexpr const VariantOperations* variant_operations = nullptr;
};

// Gives the Form of a type. For each form but the plain one, `assemble` makes a value of the type
// from an operand that does not hold one already.
template <class T>
struct FormOf : FormIs<Form::plain> {};

template <>
struct FormOf<Skip> : FormIs<Form::skip> {
    static Skip assemble(const Operand&) { return {}; }
};

template <>
struct FormOf<Token> : FormIs<Form::token> {
    static Token assemble(const Operand& operand) { return operand.token(); }
};

template <>
struct FormOf<std::string_view> : FormIs<Form::view> {
    static std::string_view assemble(const Operand& operand) { return operand.token_text(); }
};

template <>
struct FormOf<std::string> : FormIs<Form::string> {
    static std::string assemble(const Operand& operand) {
        return std::string(operand.token_text());
    }
};

template <class T>
struct FormOf<Located<T>> : FormIs<Form::located, T> {
    static Located<T> assemble(const Operand& operand) {
        return {take<T>(operand), operand.span()};
    }
};

template <class T>
struct FormOf<std::optional<T>> : FormIs<Form::option, T> {
    static std::optional<T> assemble(const Operand& operand) {
        if (operand.size() == 0) return std::nullopt;
        return std::optional<T>(std::in_place, take<T>(operand[0]));
    }
};

template <class T>
struct FormOf<std::vector<T>> : FormIs<Form::vector, T> {
    static std::vector<T> assemble(const Operand& operand) {
        const std::size_t size = operand.size();
        std::vector<T> elements;
        elements.reserve(size);
        for (std::size_t i = 0; i < size; ++i) elements.push_back(take<T>(operand[i]));
        return elements;
    }
};

template <class... T>
    requires(std::is_object_v<T> && ...)
struct FormOf<std::tuple<T...>> : FormIs<Form::tuple, T...> {
    static std::tuple<T...> assemble(const Operand& operand) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return std::tuple<T...>{take<T>(operand[I])...};
        }(std::index_sequence_for<T...>());
    }
};

template <>
struct FormOf<std::monostate> : FormIs<Form::monostate> {
    static std::monostate assemble(const Operand&) { return {}; }
};

template <class... T>
struct FormOf<std::variant<T...>> : FormIs<Form::variant, T...> {
    using Variant = std::variant<T...>;

    static Variant assemble(const Operand& operand) {
        const VariantMember member = operand.choose(*type_of<Variant>());
        if (member.value != nullptr) return moved_from(member);
        return make(member.index,
                    [&]<class Value>(std::type_identity<Value>) { return take<Value>(operand); });
    }

    static Variant moved_from(VariantMember member) {
        return make(member.index, [&]<class Value>(std::type_identity<Value>) -> Value&& {
            return std::move(*static_cast<Value*>(member.value));
        });
    }

    // Makes the variant's alternative `index`, of what `get` returns for that alternative's type.
    template <std::size_t Index = 0, class Get>
    static Variant make(std::size_t index, Get get) {
        if constexpr (Index + 1 < sizeof...(T)) {
            if (index != Index) return make<Index + 1>(index, get);
        }
        using Value = std::remove_cv_t<std::variant_alternative_t<Index, Variant>>;
        return Variant(std::in_place_index<Index>, get(std::type_identity<Value>()));
    }

    template <std::size_t Index = 0>
    static VariantMember held(void* variant) {
        Variant& whole = *static_cast<Variant*>(variant);
        if constexpr (Index + 1 < sizeof...(T)) {
            if (whole.index() != Index) return held<Index + 1>(variant);
        }
        const void* value = std::addressof(std::get<Index>(whole));
        return {Index, const_cast<void*>(value)};
    }

    static void construct(void* to, VariantMember member) {
        ::new (to) Variant(moved_from(member));
    }

    static constexpr VariantOperations operations{held<>, construct};
    static constexpr const VariantOperations* variant_operations = &operations;
};

template <class T>
T take(const Operand& operand) {
    using Value = std::remove_cv_t<T>;
    void* stored = operand.stored(*type_of<Value>());
    if constexpr (FormOf<Value>::form != Form::plain) {
        if (stored == nullptr) return FormOf<Value>::assemble(operand);
    }
    return std::move(*static_cast<Value*>(stored));
}

}  // namespace plyx::detail
