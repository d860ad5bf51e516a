#include "runtime/token_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

#include "runtime/run.hpp"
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

}  // namespace

template <class T>
std::errc number_from_text(std::string_view text, void* to) {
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

template std::errc number_from_text<signed char>(std::string_view, void*);
template std::errc number_from_text<unsigned char>(std::string_view, void*);
template std::errc number_from_text<short>(std::string_view, void*);
template std::errc number_from_text<unsigned short>(std::string_view, void*);
template std::errc number_from_text<int>(std::string_view, void*);
template std::errc number_from_text<unsigned>(std::string_view, void*);
template std::errc number_from_text<long>(std::string_view, void*);
template std::errc number_from_text<unsigned long>(std::string_view, void*);
template std::errc number_from_text<long long>(std::string_view, void*);
template std::errc number_from_text<unsigned long long>(std::string_view, void*);
template std::errc number_from_text<float>(std::string_view, void*);
template std::errc number_from_text<double>(std::string_view, void*);
template std::errc number_from_text<long double>(std::string_view, void*);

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
