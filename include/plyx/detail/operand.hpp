// One written item of a rule that is being reduced, and how it becomes a C++ value.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "plyx/action.hpp"
#include "plyx/detail/slot.hpp"
#include "plyx/detail/value_type.hpp"
#include "plyx/token.hpp"

namespace plyx::detail {

class Operand {
public:
    // `first` is the slot of the rule's first symbol.
    Operand(Frame& frame, const Rule& rule, Slot* first, const Shape& shape);

    Span span() const;
    std::string_view text() const;
    bool is_terminal() const;
    const std::string& symbol() const;
    // The value, if this is one symbol that holds a `type`.
    void* stored(const ValueType& type) const;
    // Of a terminal, or of a nonterminal that passes one on.
    Token token() const;
    std::string_view token_text() const;

    // The elements of a repetition or an option.
    std::size_t size() const;
    // An element, or a member of a group.
    Operand operator[](std::size_t index) const;

    // For a Production, whose types `build` could not check. Throws GrammarError.
    void require(const ValueType& type) const;

private:
    Slot* slot(std::size_t index) const;

    Frame* frame_;
    const Rule* rule_;
    Slot* first_;
    const Shape* written_;
    const Shape* shape_;  // the part of `written_` that has the value
};

// Moves the operand's value out.
template <class T>
T take(const Operand& operand);

template <Form F, class... Parts>
struct FormIs {
    static constexpr Form form = F;
    static constexpr std::size_t part_count = sizeof...(Parts);
    static constexpr const ValueType* parts[] = {type_of<Parts>()..., nullptr};
};

// Each form but the plain one can be assembled from an operand that does not hold it.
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
