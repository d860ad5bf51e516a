// Makes the description of a type, and moves values of it on and off the parser's stack.
#pragma once

#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "plyx/detail/lr_engine.hpp"
#include "plyx/detail/operand.hpp"
#include "plyx/detail/slot.hpp"
#include "plyx/detail/value_type.hpp"
#include "plyx/view.hpp"

namespace plyx::detail {

// Finds the text of a terminal that a stream has moved out of its current block.
[[gnu::cold]] const char* find_earlier_text(Frame& frame, const Slot& terminal);

[[gnu::always_inline]] inline std::string_view text_of(const Slot& terminal, const char* text,
                                                       Frame& frame) {
    return {terminal.begin >= frame.text_from ? text + terminal.begin
                                              : find_earlier_text(frame, terminal),
            terminal.end - terminal.begin};
}

// Finds the value of a symbol that lies in a tail, the helper rule into which the end of an
// alternative with many options is factored.
void* find_folded_value(const Call& call, const Argument& argument, Slot* first, Frame& frame);

// A plain value stays on the stack, so that an action which takes a reference moves nothing.
template <class T>
decltype(auto) read_argument(const Call& call, const Argument& argument, Slot* first,
                             [[maybe_unused]] const char* text, [[maybe_unused]] Frame& frame) {
    constexpr Form form = FormOf<T>::form;
    [[maybe_unused]] Slot* slot = first->plus_bytes(argument.offset);
    if constexpr (form == Form::plain) {
        void* value = argument.access == Argument::Access::stored
                          ? slot->storage()
                          : find_folded_value(call, argument, first, frame);
        return std::move(*std::launder(static_cast<T*>(value)));
    } else if constexpr (form == Form::skip) {
        return Skip{};
    } else {
        if constexpr (form == Form::view || form == Form::string) {
            if (argument.access == Argument::Access::terminal) {
                return T(text_of(*slot, text, frame));
            }
        }
        if (argument.access == Argument::Access::stored) return T(std::move(slot->value<T>()));
        return FormOf<T>::assemble(Operand(frame, *call.rule, first, *argument.shape));
    }
}

// Whether a parameter can be read with no checks at run time: as a value that its slot holds, or as
// the text of a terminal. See `ErasedAction::invoke_directly`.
template <class T>
constexpr bool is_direct = std::is_trivially_destructible_v<T> &&
                           (FormOf<T>::form == Form::plain || FormOf<T>::form == Form::skip ||
                            FormOf<T>::form == Form::variant || FormOf<T>::form == Form::view);

template <class T>
decltype(auto) read_directly([[maybe_unused]] Slot* slot, [[maybe_unused]] const char* text,
                             [[maybe_unused]] Frame& frame) {
    if constexpr (FormOf<T>::form == Form::plain || FormOf<T>::form == Form::variant) {
        return std::move(slot->value<T>());
    } else if constexpr (FormOf<T>::form == Form::view) {
        return text_of(*slot, text, frame);
    } else {
        return Skip{};
    }
}

// Replaces the values of a rule's symbols with the value of its left-hand side.
template <bool Direct = false, class T>
void replace_values(const Call& call, Slot* first, Frame& frame, T& result) {
    if (!Direct && call.destroys) destroy_values(frame, first);
    ::new (first->storage()) T(std::move(result));
    first->symbol = call.symbol;
}

template <class T>
struct Operations {
    static void move(void* to, void* from) { ::new (to) T(std::move(*static_cast<T*>(from))); }
    static void destroy(void* value) { static_cast<T*>(value)->~T(); }
    static void pass_on(const Call& call, Slot* first, const char* text, Frame& frame) {
        T value(read_argument<T>(call, call.arguments[0], first, text, frame));
        replace_values(call, first, frame, value);
    }
};

template <class T>
inline constexpr ValueType description{
    &typeid(T),
    sizeof(T),
    alignof(T),
    Operations<T>::move,
    std::is_trivially_destructible_v<T> ? nullptr : Operations<T>::destroy,
    std::is_trivially_copyable_v<T>,
    Operations<T>::pass_on,
    FormOf<T>::form,
    FormOf<T>::parts,
    FormOf<T>::part_count,
    FormOf<T>::variant_operations,
    holds_view<T>,
};

template <class T>
constexpr const ValueType* type_of() {
    if constexpr (std::is_void_v<T>) {
        return nullptr;
    } else {
        static_assert(std::is_move_constructible_v<std::remove_cv_t<T>>,
                      "plyx: a symbol's value must be movable");
        return &description<std::remove_cv_t<T>>;
    }
}

}  // namespace plyx::detail
