#include "frontend/antlr/character_sets.hpp"

#include <algorithm>

#include "support/text/compose.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail::antlr {
namespace {

// `signs` are the characters that need a backslash.
std::string escaped(char32_t character, std::string_view signs) {
    constexpr std::u32string_view controls = U"\n\r\t\f\\'";
    if (const std::size_t i = controls.find(character); i != std::u32string_view::npos)
        return {'\\', std::string_view("nrtf\\'")[i]};
    if (character >= ' ' && character < 0x7F) {
        const char sign = static_cast<char>(character);
        return signs.find(sign) != std::string_view::npos ? std::string{'\\', sign}
                                                          : std::string{sign};
    }
    // These ranges have the letters of Latin, Greek and Cyrillic. Elsewhere there are blanks and
    // combining marks, which are easier to read as numbers.
    if ((character >= 0xC0 && character < 0x2B0) || (character >= 0x386 && character < 0x483)) {
        std::string text;
        append_utf8(text, character);
        return text;
    }
    if (character <= 0xFF) return "\\x" + hexadecimal(character, 2);
    return character <= 0xFFFF ? "\\u" + hexadecimal(character, 4)
                               : "\\U" + hexadecimal(character, 8);
}

// ANTLR writes a block as `\p{InArabic}`.
std::string property_pattern(std::string_view property) {
    const std::string_view name = property.substr(3);
    const bool is_block = name.starts_with("In") && is_token_name(name.substr(2)) &&
                          name.find('=') == std::string_view::npos;
    return is_block ? compose("{}Block={}", property.substr(0, 3), name.substr(2))
                    : std::string(property);
}

bool is_within(const SetMember& member, char32_t first, char32_t last) {
    return member.property.empty() && member.first >= first && member.last <= last;
}

bool is_ascii_letters(const SetMember& member) {
    return is_within(member, 'a', 'z') || is_within(member, 'A', 'Z');
}

// A range that is longer than any alphabet cannot be the letters of one case.
bool may_be_other_letters(const SetMember& member) {
    constexpr char32_t longest_alphabet = 64;
    return is_within(member, 0xB5, 0x1FFFF) && member.last - member.first < longest_alphabet;
}

// ANTLR ignores the case of a range only if all of it is letters of one case, and never that of a
// property. The flag `ignorecase` would add the other case of every letter in them.
bool keeps_its_case(const SetMember& member) {
    const bool has_no_letters = is_within(member, 0, 'A' - 1) ||
                                is_within(member, 'Z' + 1, 'a' - 1) ||
                                is_within(member, 'z' + 1, 0xB4);
    return !has_no_letters && !is_ascii_letters(member) && !may_be_other_letters(member);
}

}  // namespace

std::string literal_pattern(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) text += escaped(character, ".^$*+?{}[]|()");
    return text;
}

std::vector<std::string> class_pattern(std::vector<SetMember> members, bool is_negated,
                                       bool ignores_case) {
    const bool spells_out_case = ignores_case && std::ranges::any_of(members, keeps_its_case) &&
                                 std::ranges::none_of(members, may_be_other_letters);
    for (std::size_t i = spells_out_case ? members.size() : 0; i-- > 0;) {
        constexpr char32_t case_bit = 'a' - 'A';
        if (is_ascii_letters(members[i]))
            members.push_back({members[i].first ^ case_bit, members[i].last ^ case_bit});
    }
    std::vector<std::string> parts{
        compose("{}[{}", spells_out_case ? "(?-i:" : "", is_negated ? "^" : "")};
    for (const auto& [first, last, property] : members) {
        constexpr std::string_view signs = "[]^-";
        parts.push_back(!property.empty() ? property_pattern(property)
                        : first == last   ? escaped(first, signs)
                                          : escaped(first, signs) + '-' + escaped(last, signs));
    }
    parts.emplace_back(spells_out_case ? "])" : "]");
    return parts;
}

bool has_case_beyond_ascii(const Element& element) {
    return std::ranges::any_of(element.members, may_be_other_letters) ||
           std::ranges::any_of(element.characters, [](char32_t one) {
               return may_be_other_letters({one, one});
           });
}

}  // namespace plyx::detail::antlr
