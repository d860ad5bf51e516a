#include "tools/flex/byte_class.hpp"

#include <charconv>
#include <map>
#include <string>

#include "frontend/syntax/c_literal.hpp"
#include "support/text/peg.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::flex {
namespace {

// The classes have the members that they have in the C locale.
std::map<std::string, ByteSet> posix_classes() {
    const ByteSet digit = byte_range('0', '9');
    const ByteSet alpha = in_both_cases(byte_range('a', 'z'));
    const ByteSet graph = byte_range('!', '~');
    return {{"alnum", alpha | digit},
            {"alpha", alpha},
            {"blank", single_byte(' ') | single_byte('\t')},
            {"cntrl", byte_range(0, 0x1F) | single_byte(0x7F)},
            {"digit", digit},
            {"graph", graph},
            {"lower", byte_range('a', 'z')},
            {"print", graph | single_byte(' ')},
            {"punct", graph & ~(alpha | digit)},
            {"space", byte_range('\t', '\r') | single_byte(' ')},
            {"upper", byte_range('A', 'Z')},
            {"xdigit", digit | in_both_cases(byte_range('a', 'f'))}};
}

bool is_letter(unsigned char byte) {
    return in_both_cases(byte_range('a', 'z'))[byte];
}

}  // namespace

unsigned char byte_of(std::string_view character) {
    if (character.size() == 4 && character[1] != 'x') {  // flex cuts `\777` down to a byte
        unsigned value = 0;
        std::from_chars(character.data() + 1, character.data() + 4, value, 8);
        return static_cast<unsigned char>(value);
    }
    const auto escaped = character[0] == '\\' ? take_c_escape(character) : std::nullopt;
    return static_cast<unsigned char>(escaped ? *escaped : static_cast<char32_t>(character.back()));
}

ByteSet character_set(std::string_view character, bool ignores_case) {
    const ByteSet set = ByteSet().set(byte_of(character));
    return ignores_case ? in_both_cases(set) : set;
}

ByteSet range_set(std::string_view first, std::string_view last, bool ignores_case) {
    const unsigned char low = byte_of(first);
    const unsigned char high = byte_of(last);
    if (low > high) throw Unreadable{from_to(first, last), "this range goes downwards"};
    // flex adds the other case only to a range that has a letter at each end.
    if (!ignores_case || !is_letter(low) || !is_letter(high)) return byte_range(low, high);
    constexpr std::size_t case_bit = 'a' - 'A';
    return byte_range(low, high) | byte_range(low ^ case_bit, high ^ case_bit);
}

ByteSet posix_set(std::string_view expression, bool ignores_case) {
    const bool is_negated = expression[2] == '^';
    const std::string_view name = expression.substr(is_negated ? 3 : 2);
    const auto classes = posix_classes();
    const auto found = classes.find(in_lower_case(name.substr(0, name.size() - 2)));
    if (found == classes.end()) throw Unreadable{expression, "POSIX has no such class"};
    const ByteSet& set = found->second;
    if (!ignores_case || set == in_both_cases(set)) return is_negated ? ~set : set;
    // flex warns that the opposite of one case is ambiguous here, and adds nothing.
    return is_negated ? ByteSet() : in_both_cases(set);
}

}  // namespace plyx::detail::flex
