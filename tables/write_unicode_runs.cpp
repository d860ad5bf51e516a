// Writes src/support/text/unicode_runs.inc from ICU: `write_unicode_runs OUTPUT`.
#include <unicode/uchar.h>

#include <cstdint>
#include <fstream>
#include <optional>

#include "support/text/unicode_runs.hpp"

namespace {

namespace runs = plyx::detail::unicode_runs;

std::uint32_t properties_of(UChar32 character) {
    const std::uint32_t category = U_GET_GC_MASK(character);
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    std::uint32_t properties = 0;
    if (character == ' ' || (category & (U_GC_C_MASK | U_GC_Z_MASK)) == 0) {
        properties |= runs::printable;
        if ((category & (U_GC_MN_MASK | U_GC_ME_MASK)) != 0) properties |= runs::combining;
        if (width == U_EA_WIDE || width == U_EA_FULLWIDTH) properties |= runs::wide;
    }
    if (u_hasBinaryProperty(character, UCHAR_XID_CONTINUE) != 0) properties |= runs::identifier;
    return properties;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    std::ofstream out(argv[1]);
    out << "// Generated from ICU by the target `unicode_runs`. Do not edit.\n"
        << "constexpr std::string_view version = \"" U_UNICODE_VERSION "\";\n"
        << "constexpr std::uint32_t all[] = {" << std::hex;
    std::optional<std::uint32_t> previous;
    unsigned count = 0;
    for (UChar32 character = 0; character <= UCHAR_MAX_VALUE; ++character) {
        const std::uint32_t properties = properties_of(character);
        if (properties == previous) continue;
        previous = properties;
        out << (count++ % 9 == 0 ? "\n    0x" : " 0x")
            << (static_cast<std::uint32_t>(character) << runs::property_bits | properties) << ',';
    }
    out << "\n};\n" << std::flush;
    return out ? 0 : 1;
}
