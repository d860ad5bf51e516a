#include "compiler/regex/unicode.hpp"

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <map>
#include <string>

namespace plyx::detail {
namespace {

using Ranges = std::vector<CodeSet::Range>;
using CaseGroups = std::vector<std::u32string>;

std::optional<CodeSet> icu_set(const std::string& pattern) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeSet set(icu::UnicodeString::fromUTF8(pattern), status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    Ranges ranges;
    int character_count = 0;
    for (int i = 0; i < set.getRangeCount(); ++i) {
        ranges.push_back({static_cast<char32_t>(set.getRangeStart(i)),
                          static_cast<char32_t>(set.getRangeEnd(i))});
        character_count += set.getRangeEnd(i) - set.getRangeStart(i) + 1;
    }
    // A property such as RGI_Emoji also holds strings, which no class can.
    if (character_count != set.size()) return std::nullopt;
    return CodeSet(std::move(ranges));
}

// To `re`, two characters are alike if their simple lower cases have the same full upper case.
CaseGroups find_case_groups() {
    std::map<icu::UnicodeString, std::u32string> by_upper;
    const CodeSet cased = icu_set("[:Changes_When_Casemapped:]").value();
    for (const auto [first, last] : cased.ranges()) {
        for (char32_t character = first; character <= last; ++character) {
            icu::UnicodeString lower(u_tolower(static_cast<UChar32>(character)));
            by_upper[lower.toUpper(icu::Locale::getRoot())] += character;
        }
    }
    CaseGroups groups;
    for (auto& [upper, group] : by_upper) groups.push_back(std::move(group));
    return groups;
}

const CaseGroups& case_groups(bool ascii) {
    if (!ascii) {
        static const CaseGroups all = find_case_groups();
        return all;
    }
    static const CaseGroups letters = [] {
        CaseGroups pairs;
        for (char32_t i = 0; i < 26; ++i) pairs.push_back({U'a' + i, U'A' + i});
        return pairs;
    }();
    return letters;
}

// Each is computed when it is first used.
template <char Letter>
const CodeSet& category_of(bool ascii, Ranges ascii_ranges, const char* pattern) {
    static const CodeSet narrow(std::move(ascii_ranges));
    if (ascii) return narrow;
    static const CodeSet wide = icu_set(pattern).value();
    return wide;
}

}  // namespace

const CodeSet& category(char letter, bool ascii) {
    if (letter == 'd') return category_of<'d'>(ascii, {{'0', '9'}}, "[:Nd:]");
    if (letter == 'w') {
        return category_of<'w'>(ascii, {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}},
                                "[[:L:][:N:]_]");
    }
    return category_of<'s'>(ascii, {{'\t', '\r'}, {' ', ' '}}, R"([[:White_Space:]\u001C-\u001F])");
}

std::optional<CodeSet> unicode_property(std::string_view name) {
    return icu_set("\\p{" + std::string(name) + '}');
}

CodeSet case_closed(const CodeSet& set, bool ascii) {
    Ranges ranges = set.ranges();
    for (const std::u32string& group : case_groups(ascii)) {
        if (std::ranges::none_of(group, [&](char32_t member) { return set.contains(member); }))
            continue;
        for (const char32_t member : group) ranges.push_back({member, member});
    }
    return CodeSet(std::move(ranges));
}

}  // namespace plyx::detail
