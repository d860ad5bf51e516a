// The runtime's own Unicode, UTF-8 and JSON, against ICU and nlohmann/json.
#include "support/text/unicode.hpp"

#include <doctest/doctest.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/text/escape.hpp"
#include "support/text/unicode_runs.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

bool is_printable_to_icu(UChar32 character) {
    return character == ' ' || (U_GET_GC_MASK(character) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0;
}

std::size_t cells_to_icu(UChar32 character) {
    if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK)) != 0) return 0;
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

// Every text of up to four bytes from those at which UTF-8 or JSON changes its mind.
std::vector<std::string> short_texts() {
    const std::string bytes =
        std::string(1, '\0') +
        "\b\x1F\"\\\x7F\x80\x8F\x90\x9F\xA0\xBF\xC1\xC2\xE0\xED\xEF\xF0\xF4\xF5";
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < 4; ++i) {
        const bool can_go_on =
            texts[i].size() < 2 || static_cast<unsigned char>(texts[i][0]) >= 0xE0;
        if (!can_go_on || (texts[i].size() >= 2 && !is_continuation_byte(texts[i][1]))) continue;
        for (const char byte : bytes) texts.push_back(texts[i] + byte);
    }
    return texts;
}

TEST_CASE("the table of characters is ICU's") {
    UVersionInfo ours{};
    u_versionFromString(ours, std::string(unicode_runs::version).c_str());
    // Another version knows other characters, and has changed a few widths and names' letters.
    const bool is_same_version = unicode_runs::version == U_UNICODE_VERSION;
    std::size_t compared = 0;
    std::vector<UChar32> wrong;
    for (UChar32 character = 0; character <= UCHAR_MAX_VALUE; ++character) {
        if (!is_same_version) {
            UVersionInfo age{};
            u_charAge(character, age);
            if (age[0] == 0 || std::memcmp(age, ours, sizeof age) > 0) continue;
        }
        ++compared;
        const auto own = static_cast<char32_t>(character);
        bool agrees = is_printable(own) == is_printable_to_icu(character);
        if (is_same_version) {
            agrees = agrees && (!is_printable(own) || cells_of(own) == cells_to_icu(character)) &&
                     continues_identifier(own) ==
                         (u_hasBinaryProperty(character, UCHAR_XID_CONTINUE) != 0);
        }
        if (!agrees) wrong.push_back(character);
    }
    CHECK(compared > 100'000);
    REQUIRE_MESSAGE(wrong.empty(), "the first is ", wrong.empty() ? 0 : wrong.front());
}

TEST_CASE("UTF-8 is read as ICU reads it, and invalid bytes are passed as it passes them") {
    std::size_t valid = 0;
    for (const std::string& text : short_texts()) {
        if (text.empty()) continue;
        std::size_t their_end = 0;
        UChar32 theirs = 0;
        U8_NEXT(reinterpret_cast<const std::uint8_t*>(text.data()), their_end, text.size(), theirs);
        std::size_t end = 0;
        const auto ours = next_code_point(text, end);
        REQUIRE(end == their_end);
        REQUIRE((ours ? static_cast<UChar32>(*ours) : U_SENTINEL) == theirs);
        valid += ours && end == 4 ? 1 : 0;
    }
    CHECK(valid > 0);
}

TEST_CASE("a character that is written is read again") {
    for (const char32_t character : {0x0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF}) {
        std::string text;
        append_utf8(text, character);
        std::size_t end = 0;
        CHECK((next_code_point(text, end) == character));
        CHECK(end == text.size());
    }
}

TEST_CASE("strings are quoted as nlohmann/json quotes them") {
    std::vector<std::string> texts = short_texts();
    for (int byte = 0; byte < 256; ++byte) texts.emplace_back(1, static_cast<char>(byte));
    for (const std::string& text : texts) {
        REQUIRE(json_string(text) == nlohmann::json(text).dump(
                                         -1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
}

}  // namespace
}  // namespace plyx::detail
