// Turns a user's callable into an action or a callback that the compiled library can check and run.
#pragma once

#include <cstddef>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "plyx/action.hpp"
#include "plyx/comments.hpp"
#include "plyx/detail/describe.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/lexeme.hpp"
#include "plyx/production.hpp"

namespace plyx::detail {

// The `Env` of a `Context<Env>`.
struct EnvType {
    const std::type_info* id;
    bool is_const;
    void* (*create)();  // null without a default constructor
    void (*destroy)(void* env);
};

// A copy of the user's callable, on the heap. The library takes it over, and destroys it at last.
struct Callable {
    const void* object = nullptr;
    void (*destroy)(const void* object) = nullptr;
    const ValueType* result = nullptr;
    const EnvType* env = nullptr;
};

struct ErasedAction : Callable {
    Call::Invoke invoke = nullptr;
    const ValueType* const* parameters = nullptr;  // those that stand for symbols, then a null
    bool takes_production = false;
    // A form of `invoke` that takes half the instructions. It serves a rule that has no value to
    // destroy, and whose arguments are all stored values or the text of terminals. It is null for
    // a signature that no such rule can have.
    Call::Invoke invoke_directly = nullptr;
    bool takes_control = false;
    bool takes_comments = false;
};

struct ErasedCallback : Callable {
    void (*invoke)(const void* callback, PendingToken& pending) = nullptr;
    MakeDefault make_default = nullptr;
};

void* env_of(Frame& frame);
void* env_of(PendingToken& pending);
Span span_from(Frame& frame, const Slot* first);
Comments comments_from(Frame& frame, const Slot* first);
void keep_value(PendingToken& pending, const ValueType& type, void* value);

template <class T>
constexpr EnvType describe_env() {
    using Env = std::remove_const_t<T>;
    if constexpr (std::is_default_constructible_v<Env>) {
        return {&typeid(Env), std::is_const_v<T>, []() -> void* { return new Env(); },
                [](void* env) { delete static_cast<Env*>(env); }};
    } else {
        return {&typeid(Env), std::is_const_v<T>, nullptr, nullptr};
    }
}

template <class T>
struct ContextTraits {
    static constexpr const EnvType* env = nullptr;
};

template <class T>
struct ContextTraits<Context<T>> {
    using Env = T;
    static constexpr EnvType description = describe_env<T>();
    static constexpr const EnvType* env = &description;
};

template <class T>
constexpr bool is_context = requires { typename ContextTraits<T>::Env; };

template <class T>
constexpr bool stands_for_symbol =
    !is_context<T> && !std::is_same_v<T, Span> && !std::is_same_v<T, Comments> &&
    !std::is_same_v<T, Control> && !std::is_same_v<T, Production>;

// Hands a temporary to a parameter of any kind, an lvalue reference too.
template <class Parameter, class T>
Parameter&& as_parameter(T&& value) {
    return static_cast<Parameter&&>(value);
}

template <class T, bool Direct>
decltype(auto) read_parameter([[maybe_unused]] std::size_t argument, const Call& call, Slot* first,
                              [[maybe_unused]] const char* text, Frame& frame) {
    if constexpr (is_context<T>) {
        return T(*static_cast<typename ContextTraits<T>::Env*>(env_of(frame)));
    } else if constexpr (std::is_same_v<T, Span>) {
        return span_from(frame, first);
    } else if constexpr (std::is_same_v<T, Comments>) {
        return comments_from(frame, first);
    } else if constexpr (std::is_same_v<T, Control>) {
        return Access::make<Control>(frame, span_from(frame, first));
    } else if constexpr (std::is_same_v<T, Production>) {
        return Access::make<Production>(frame, *call.rule, first);
    } else if constexpr (Direct) {
        return read_directly<T>(first->plus_bytes(call.offsets[argument]), text, frame);
    } else {
        return read_argument<T>(call, call.arguments[argument], first, text, frame);
    }
}

template <class T>
T read_callback_parameter(PendingToken& pending) {
    if constexpr (is_context<T>) {
        return T(*static_cast<typename ContextTraits<T>::Env*>(env_of(pending)));
    } else {
        return Access::make<T>(pending);
    }
}

// All that follows from a list of parameters. Callables with the same parameters share it.
template <class... Parameter>
struct Parameters {
    using Indexes = std::index_sequence_for<Parameter...>;

    // How many of the first `count` stand for symbols.
    static constexpr std::size_t symbols_before(std::size_t count) {
        constexpr bool is_symbol[] = {stands_for_symbol<std::remove_cvref_t<Parameter>>..., false};
        std::size_t symbols = 0;
        for (std::size_t i = 0; i < count; ++i) symbols += is_symbol[i] ? 1 : 0;
        return symbols;
    }

    struct Summary {
        const ValueType* symbols[sizeof...(Parameter) + 1] = {};
        std::size_t symbol_count = 0;
        const EnvType* env = nullptr;
        std::size_t context_count = 0;
        bool takes_production = false;
        bool takes_control = false;
        bool takes_comments = false;

        template <class T>
        constexpr void add() {
            if constexpr (stands_for_symbol<T>) symbols[symbol_count++] = type_of<T>();
            if constexpr (is_context<T>) env = ContextTraits<T>::env;
            context_count += is_context<T> ? 1 : 0;
            takes_production = takes_production || std::is_same_v<T, Production>;
            takes_control = takes_control || std::is_same_v<T, Control>;
            takes_comments = takes_comments || std::is_same_v<T, Comments>;
        }
    };

    static constexpr Summary summary = [] {
        Summary result;
        (result.template add<std::remove_cvref_t<Parameter>>(), ...);
        return result;
    }();
    static constexpr bool fit_callback =
        ((is_context<std::remove_cvref_t<Parameter>> ||
          std::is_same_v<std::remove_cvref_t<Parameter>, Lexeme>)&&...);
    static_assert(summary.context_count <= 1, "plyx: take one plyx::Context at most");

    template <class Result, class F, bool Direct, std::size_t... I>
    static Result call_action(std::index_sequence<I...>, const Call& call,
                              [[maybe_unused]] Slot* first, [[maybe_unused]] const char* text,
                              [[maybe_unused]] Frame& frame) {
        return static_cast<Result>((*static_cast<const F*>(call.action))(
            as_parameter<Parameter>(read_parameter<std::remove_cvref_t<Parameter>, Direct>(
                std::integral_constant<std::size_t, symbols_before(I)>::value, call, first, text,
                frame))...));
    }

    template <class Result, class F, bool Direct>
    static void invoke_action(const Call& call, Slot* first, const char* text, Frame& frame) {
        if constexpr (std::is_void_v<Result>) {
            call_action<void, F, Direct>(Indexes(), call, first, text, frame);
            if (!Direct && call.destroys) destroy_values(frame, first);
        } else {
            Result result = call_action<Result, F, Direct>(Indexes(), call, first, text, frame);
            replace_values<Direct>(call, first, frame, result);
        }
    }

    template <class Result, class F>
    static constexpr Call::Invoke direct_invoke() {
        constexpr bool is_light =
            std::is_void_v<Result> || std::is_trivially_destructible_v<Result>;
        if constexpr (is_light && summary.symbol_count <= Call().offsets.size() &&
                      (is_direct<std::remove_cvref_t<Parameter>> && ...)) {
            return invoke_action<Result, F, true>;
        } else {
            return nullptr;
        }
    }

    template <class Result, class F>
    static Result call_callback(const void* callback, [[maybe_unused]] PendingToken& pending) {
        return static_cast<Result>((*static_cast<const F*>(callback))(as_parameter<Parameter>(
            read_callback_parameter<std::remove_cvref_t<Parameter>>(pending))...));
    }

    template <class Result, class F>
    static void invoke_callback(const void* callback, PendingToken& pending) {
        if constexpr (std::is_void_v<Result>) {
            call_callback<void, F>(callback, pending);
        } else {
            Result result = call_callback<Result, F>(callback, pending);
            keep_value(pending, *type_of<Result>(), &result);
        }
    }
};

template <class F>
struct Signature {};

template <class R, class... Parameter, bool Safe>
struct Signature<R (*)(Parameter...) noexcept(Safe)> : Parameters<Parameter...> {
    using Returned = R;
};

template <class R, class Class, class... Parameter, bool Safe>
struct Signature<R (Class::*)(Parameter...) const noexcept(Safe)> : Signature<R (*)(Parameter...)> {
};

template <class F>
    requires requires { &F::operator(); }
struct Signature<F> : Signature<decltype(&F::operator())> {};

template <class F>
concept HasSignature = requires { typename Signature<F>::Returned; };

template <class F>
concept returns_nothing = std::is_void_v<typename Signature<F>::Returned>;

// Stands for a result type that the user did not name.
struct Deduced;

template <class Named, class F>
using ResultOf = std::conditional_t<std::is_same_v<Named, Deduced>,
                                    std::remove_cvref_t<typename Signature<F>::Returned>, Named>;

template <class Result, class F>
Callable own(F&& callable) {
    return {new F(std::forward<F>(callable)),
            [](const void* object) { delete static_cast<const F*>(object); }, type_of<Result>(),
            Signature<F>::summary.env};
}

// Only an implicit conversion will do: a cast would make a vector of n zeros from the number n.
template <class Named, class F>
concept GivesResult = std::is_void_v<ResultOf<Named, F>> ||
                      std::is_convertible_v<typename Signature<F>::Returned, ResultOf<Named, F>>;

// The next two functions are written so that a wrong signature fails one static_assert, and causes
// no further errors of the compiler.

template <class Named, class F>
ErasedAction erase_action([[maybe_unused]] F action) {
    if constexpr (!HasSignature<F>) {
        static_assert(HasSignature<F>,
                      "plyx: an action is a callable with one signature: no `auto` parameter, and "
                      "not `mutable`");
    } else if constexpr (!GivesResult<Named, F>) {
        static_assert(GivesResult<Named, F>,
                      "plyx: what this action returns does not convert to the T of rule<T>");
    } else {
        using Result = ResultOf<Named, F>;
        constexpr const auto& summary = Signature<F>::summary;
        static_assert(!summary.takes_production || summary.symbol_count == 0,
                      "plyx: an action takes either a plyx::Production& or its symbols, not both");
        return {own<Result>(std::move(action)),
                Signature<F>::template invoke_action<Result, F, false>,
                summary.symbols,
                summary.takes_production,
                Signature<F>::template direct_invoke<Result, F>(),
                summary.takes_control,
                summary.takes_comments};
    }
    return {};
}

template <class Named, class F>
ErasedCallback erase_callback([[maybe_unused]] F callback) {
    if constexpr (!HasSignature<F>) {
        static_assert(HasSignature<F>,
                      "plyx: a callback is a callable with one signature: no `auto` parameter, and "
                      "not `mutable`");
    } else if constexpr (!Signature<F>::fit_callback) {
        static_assert(Signature<F>::fit_callback,
                      "plyx: a callback takes a plyx::Lexeme& and, if it likes, a plyx::Context");
    } else if constexpr (!GivesResult<Named, F>) {
        static_assert(GivesResult<Named, F>,
                      "plyx: what this callback returns does not convert to the T of token<T>");
    } else {
        using Result = ResultOf<Named, F>;
        return {own<Result>(std::move(callback)), Signature<F>::template invoke_callback<Result, F>,
                make_default<Result>()};
    }
    return {};
}

}  // namespace plyx::detail
