#include "support/text/unicode.hpp"

#include <algorithm>
#include <cstdint>

#include "support/text/unicode_runs.hpp"

namespace plyx::detail {
namespace {

bool has_property(char32_t character, std::uint32_t property) {
    const auto start_of = [](std::uint32_t run) { return run >> unicode_runs::property_bits; };
    const std::uint32_t* next =
        std::ranges::upper_bound(unicode_runs::all, std::uint32_t{character}, {}, start_of);
    return (next[-1] & property) != 0;
}

}  // namespace

bool is_printable(char32_t character) {
    return (character >= ' ' && character <= '~') ||
           has_property(character, unicode_runs::printable);
}

std::size_t cells_of(char32_t character) {
    if (has_property(character, unicode_runs::combining)) return 0;
    return has_property(character, unicode_runs::wide) ? 2 : 1;
}

bool continues_identifier(char32_t character) {
    return has_property(character, unicode_runs::identifier);
}

}  // namespace plyx::detail
