#include "runtime/token_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

#include "runtime/run.hpp"
#include "runtime/short_number.hpp"
#include "text/escape.hpp"

namespace plyx::detail {
namespace {

// Takes a prefix such as `0x` off `digits`.
int take_base(std::string_view& digits) {
    if (digits.size() < 3 || digits[0] != '0') return 10;
    const char letter = static_cast<char>(digits[1] | 0x20);
    const int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (base != 10 && digits[2] != '-') digits.remove_prefix(2);
    return base;
}

template <class T>
[[gnu::noinline]] std::errc read_any_number(std::string_view text, void* to) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* end = text.data() + text.size();
    T* number = ::new (to) T();
    std::from_chars_result result{};
    if constexpr (std::is_integral_v<T>) {
        const int base = take_base(text);
        result = base == 10 ? std::from_chars(text.data(), end, *number)
                            : std::from_chars(text.data(), end, *number, base);
    } else {
        result = std::from_chars(text.data(), end, *number);
    }
    return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

}  // namespace

template <class T>
std::errc number_from_text(const char* input, Span span, void* to) {
    if constexpr (std::is_same_v<T, double> || (std::is_integral_v<T> && sizeof(T) >= 4)) {
        std::conditional_t<std::is_integral_v<T>, std::uint64_t, double> number = 0;
        if (short_number::read(input, span, number)) {
            ::new (to) T(static_cast<T>(number));
            return std::errc();
        }
    }
    return read_any_number<T>({input + span.begin, span.size()}, to);
}

template std::errc number_from_text<signed char>(const char*, Span, void*);
template std::errc number_from_text<unsigned char>(const char*, Span, void*);
template std::errc number_from_text<short>(const char*, Span, void*);
template std::errc number_from_text<unsigned short>(const char*, Span, void*);
template std::errc number_from_text<int>(const char*, Span, void*);
template std::errc number_from_text<unsigned>(const char*, Span, void*);
template std::errc number_from_text<long>(const char*, Span, void*);
template std::errc number_from_text<unsigned long>(const char*, Span, void*);
template std::errc number_from_text<long long>(const char*, Span, void*);
template std::errc number_from_text<unsigned long long>(const char*, Span, void*);
template std::errc number_from_text<float>(const char*, Span, void*);
template std::errc number_from_text<double>(const char*, Span, void*);
template std::errc number_from_text<long double>(const char*, Span, void*);

std::string conversion_failure(std::errc failure, std::string_view text, const ValueType& type) {
    return fmt::format(fmt::runtime(failure == std::errc::result_out_of_range
                                        ? "the number {} does not fit the type {}"
                                        : "{} is not a number of the type {}"),
                       short_repr(text), type_name(&type));
}

void check_token_value(Run& run, TerminalId terminal, const Place& maker) {
    const Conversion& wanted = run.machine().tokens.values[terminal];
    const ValueType* given = run.token_value().type();
    if (wanted.type == nullptr) {
        if (given != nullptr) run.token_value().clear();
    } else if (given != nullptr ? !same_type(given, wanted.type) : wanted.from_text == nullptr) {
        throw_grammar_error(
            maker, "type",
            fmt::format("the terminal {} has a value of the type {}, but is made with {}",
                        run.machine().grammar().name(terminal), type_name(wanted.type),
                        given == nullptr ? "none" : "one of the type " + type_name(given)));
    }
}

void require_within(Span span, std::string_view text) {
    if (span.begin <= span.end && span.end <= std::min(text.size(), max_text_size)) return;
    throw std::out_of_range(fmt::format("plyx: the span from {} to {} is not in a text of {} bytes",
                                        span.begin, span.end, text.size()));
}

}  // namespace plyx::detail
