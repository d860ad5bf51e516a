#include "frontend/resolve/allowed_warnings.hpp"

#include <algorithm>
#include <string_view>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// The codes of the warnings from all stages of a build.
constexpr std::string_view warning_codes[] = {
    "allow",        "bison",         "crlf",
    "cycle",        "expect",        "ignore",
    "never-made",   "never-reduced", "no-action",
    "no-sentence",  "nocase",        "pattern",
    "piece",        "reduce-reduce", "shadowed",
    "shift-reduce", "stale-tables",  "start",
    "unreachable",  "unused",        "unused-precedence",
    "untranslated", duplicate_name,  unknown_name,
    "no-exit",
};

}  // namespace

void allow_warnings(const std::vector<AllowedWarning>& allowed, Diagnostics& diagnostics) {
    for (const auto& [code, symbols] : allowed) {
        if (symbols.empty()) diagnostics.allow(code.text, "");
        for (const SymbolName& symbol : symbols) diagnostics.allow(code.text, symbol.spelling());
    }
    for (const auto& [code, symbols] : allowed) {
        if (std::ranges::count(warning_codes, code.text) != 0) continue;
        const auto meant = near_miss(code.text, warning_codes);
        diagnostics.warning(code.place, "allow",
                            compose("no warning has the code '{}'{}", code.text,
                                    meant ? compose(": did you mean '{}'?", *meant) : ""),
                            {code.text});
    }
}

}  // namespace plyx::detail
