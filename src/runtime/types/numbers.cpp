#include "runtime/types/numbers.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <concepts>
#include <locale>
#include <sstream>

#include "plyx/detail/from_text.hpp"
#include "runtime/types/short_number.hpp"
#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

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

template <std::integral T>
std::errc read_number(std::string_view text, T& number) {
    const int base = take_base(text);
    const char* end = text.data() + text.size();
    const auto result = base == 10 ? std::from_chars(text.data(), end, number)
                                   : std::from_chars(text.data(), end, number, base);
    return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

// Not every standard library has `from_chars` for floating point, so this uses fast_float.
template <std::floating_point T>
std::errc read_number(std::string_view text, T& number) {
    std::conditional_t<std::is_same_v<T, float>, float, double> read = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), read);
    if (result.ptr != text.data() + text.size() || result.ec == std::errc::invalid_argument) {
        return std::errc::invalid_argument;
    }
    number = read;
    if (!std::is_same_v<T, long double> && std::isnormal(read)) return std::errc();
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    if (digits.find_first_of("123456789") == std::string_view::npos) return std::errc();
    if constexpr (std::is_same_v<T, long double>) {
        std::istringstream in{std::string(text)};
        in.imbue(std::locale::classic());
        if (!(in >> number)) return std::errc::result_out_of_range;
    }
    return number == 0 || std::isinf(number) ? std::errc::result_out_of_range : std::errc();
}

template <class T>
[[gnu::noinline]] std::errc read_any_number(std::string_view text, void* to) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    return read_number(text, *::new (to) T());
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
    return compose(failure == std::errc::result_out_of_range
                       ? "the number {} does not fit the type {}"
                       : "{} is not a number of the type {}",
                   short_repr(text), type_name(&type));
}

}  // namespace plyx::detail
