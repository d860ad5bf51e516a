// The outcome of a parse: its errors, and its value if it has one.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "plyx/diagnostic.hpp"
#include "plyx/options.hpp"

namespace plyx {

namespace detail {

// Where the library leaves a result, whatever its type.
struct ResultBase {
    std::vector<Diagnostic> diagnostics;
    bool incomplete = false;
    // The value may point into the input, so a Source or a temporary string is kept alive here.
    std::optional<Input> input;
    // Moves the start symbol's value into the Result.
    void (*receive)(ResultBase& result, void* value) = nullptr;

    // Merges `errors` into the diagnostics, in the order of the input.
    void add_errors(const std::vector<Diagnostic>& errors);
    // These are in the library, because the code that copies diagnostics is long.
    std::vector<Diagnostic> copy_errors() const;
    [[noreturn]] void throw_errors() const;
};

}  // namespace detail

template <class T>
class Parser;
template <class T>
class PushParser;
template <class T>
class Stream;

template <class T>
class [[nodiscard]] Result : private detail::ResultBase {
    struct Nothing {};
    using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

public:
    // Whether the input had no error.
    bool ok() const { return ResultBase::diagnostics.empty(); }
    const std::vector<Diagnostic>& diagnostics() const& { return ResultBase::diagnostics; }
    // A temporary gives a copy, so that `for (auto& d : try_parse(text).diagnostics())` is safe.
    std::vector<Diagnostic> diagnostics() && { return copy_errors(); }
    // Whether all that is wrong is that the input ends too soon, so that more text could mend it.
    bool incomplete() const { return ResultBase::incomplete; }

    // True when `ok()`, and also when the parser recovered from every error.
    bool has_value() const { return value_.has_value(); }
    // These throw ParseError where there is no value.
    Value& value() & { return checked(*this); }
    const Value& value() const& { return checked(*this); }
    Value value() && { return std::move(checked(*this)); }

private:
    friend class Parser<T>;
    friend class PushParser<T>;
    friend class Stream<T>;

    Result() {
        receive = [](ResultBase& result, [[maybe_unused]] void* value) {
            std::optional<Value>& target = static_cast<Result&>(result).value_;
            if constexpr (std::is_void_v<T>) {
                target.emplace();
            } else {
                target.emplace(std::move(*static_cast<T*>(value)));
            }
        };
    }

    template <class Self>
    static auto& checked(Self& self) {
        if (!self.has_value()) self.throw_errors();
        return *self.value_;
    }

    T value_or_throw() && {
        if (!ok()) throw_errors();
        if constexpr (!std::is_void_v<T>) return std::move(*value_);
    }

    std::optional<Value> value_;
};

namespace detail {

// The Result of a temporary text, where the value points into that text. The text dies with the
// Result, so the value cannot be moved out of a temporary one.
template <class T>
class [[nodiscard]] ResultThatOwnsItsText : public Result<T> {
public:
    ResultThatOwnsItsText(Result<T>&& result) : Result<T>(std::move(result)) {}

    using Result<T>::value;
    T value() && = delete;  // the value points into this Result: keep the Result in a variable
};

}  // namespace detail

}  // namespace plyx
