#include "tools/flex/options.hpp"

#include <algorithm>
#include <string>

#include "support/text/compose.hpp"
#include "support/text/peg.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::flex {
namespace {

// Those of flex 2.6.4. Most only shape the C that it writes.
// clang-format off
constexpr std::string_view option_names[] = {
    "7bit", "8bit", "align", "always-interactive", "array", "backup", "batch", "bison-bridge",
    "bison-locations", "c++", "case-insensitive", "case-sensitive", "caseful", "caseless", "debug",
    "default", "ecs", "extra-type", "fast", "full", "header", "header-file", "input", "interactive",
    "lex-compat", "line", "main", "meta-ecs", "never-interactive", "outfile", "perf-report",
    "pointer", "posix-compat", "prefix", "read", "reentrant", "reject", "stack", "stdinit", "stdout",
    "tables-file", "tables-verify", "unistd", "unput", "verbose", "warn", "yy_pop_state",
    "yy_push_state", "yy_scan_buffer", "yy_scan_bytes", "yy_scan_string", "yy_top_state", "yyalloc",
    "yyclass", "yyfree", "yyget_column", "yyget_debug", "yyget_extra", "yyget_in", "yyget_leng",
    "yyget_lineno", "yyget_lloc", "yyget_lval", "yyget_out", "yyget_text", "yylineno", "yymore",
    "yyrealloc", "yyset_column", "yyset_debug", "yyset_extra", "yyset_in", "yyset_lineno",
    "yyset_lloc", "yyset_lval", "yyset_out", "yywrap"};
// clang-format on

}  // namespace

void Options::set(std::string_view written) {
    std::string name = in_lower_case(written);
    bool is_on = true;
    for (; name.starts_with("no"); is_on = !is_on) name.erase(0, 2);
    if (std::ranges::count(option_names, name) == 0) {
        const auto meant = near_miss(name, option_names);
        throw Unreadable{
            written, "flex has no such option" +
                         (meant ? compose(": did you mean {}{}?", is_on ? "" : "no", *meant) : "")};
    }
    if (name == "caseless" || name == "case-insensitive") ignores_case = is_on;
    if (name == "caseful" || name == "case-sensitive") ignores_case = !is_on;
    if (name == "default") echoes_unmatched = is_on;
    if (name == "yywrap") calls_yywrap = is_on;
    if (name == "lex-compat") lex_compat = is_on;
    if (name == "posix-compat") posix_compat = is_on;
}

}  // namespace plyx::detail::flex
