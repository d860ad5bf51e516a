#include "frontend/syntax/bison_settings.hpp"

#include <algorithm>
#include <string_view>

#include "frontend/syntax/string_literal.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// clang-format off
constexpr std::string_view bison_directives[] = {
    "binary", "code", "debug", "define", "defines", "destructor", "expect", "file-prefix",
    "glr-parser", "header", "initial-action", "language", "left", "lex-param", "locations",
    "nonassoc", "nondeterministic-parser", "nterm", "output", "param", "parse-param", "precedence",
    "printer", "require", "right", "skeleton", "start", "term", "token", "type", "union", "verbose",
    "yacc"};
// These may have `_` for `-`.
constexpr std::string_view older_bison_directives[] = {
    "default-prec", "error-verbose", "expect-rr", "fixed-output-files", "name-prefix",
    "no-default-prec", "no-lines", "pure-parser", "token-table"};
constexpr std::string_view lr_variables[] = {
    "lr.type", "lr.default-reduction", "lr.default-reductions", "lr.keep-unreachable-state",
    "lr.keep-unreachable-states", "lr.keep_unreachable_states"};
// clang-format on

std::string with_hyphens(std::string name) {
    std::ranges::replace(name, '_', '-');
    return name;
}

}  // namespace

Diagnostic& warn_that_bison_refuses(const Place& place, const std::string& what,
                                    Diagnostics& diagnostics) {
    return diagnostics.warning(place, "bison", what + ": Bison refuses this file");
}

void BisonSettingsReader::read(const Word& directive, const std::vector<Word>& values) {
    const std::string name = with_hyphens(directive.text);
    check_is_known(directive);
    if (directive.text == "glr-parser") is_glr_ = true;
    if (name == "default-prec" || name == "no-default-prec")
        has_default_precedence_ = name == "default-prec";
    if (values.empty()) return;
    if (name == "define")
        define(values[0], values.size() > 1 ? values[1] : Word{"", values[0].place});
    if (name == "expect-rr" && values[0].text.find_first_not_of("0123456789") == std::string::npos)
        expect_rr_ = {number_value(values[0].place.text()), values[0].place};
}

void BisonSettingsReader::check_is_known(const Word& directive) {
    const std::string name = with_hyphens(directive.text);
    if (std::ranges::count(bison_directives, directive.text) != 0 ||
        std::ranges::count(older_bison_directives, name) != 0) {
        return;
    }
    auto meant = near_miss(name, bison_directives);
    if (!meant) meant = near_miss(name, older_bison_directives);
    if (std::ranges::count(bison_directives, name) != 0) meant = name;
    Diagnostic& warning = warn_that_bison_refuses(
        directive.place, compose("%{} is no declaration, and is skipped", directive.text),
        diagnostics_);
    if (meant) warning.notes.push_back(compose("did you mean %{}?", *meant));
}

void BisonSettingsReader::define(const Word& variable, const Word& value) {
    const auto refuse = [&](const Word& word, std::string_view what) -> Diagnostic& {
        return warn_that_bison_refuses(word.place, compose("{} {}", short_repr(word.text), what),
                                       diagnostics_);
    };
    if (!defined_.insert(variable.text).second) refuse(variable, "is defined twice");
    if (variable.text == "api.token.prefix" || variable.text == "api.tokens.prefix") {
        token_prefix_ = value.text;
    } else if (variable.text == "lr.type") {
        if (value.text != "lalr" && value.text != "ielr" && value.text != "canonical-lr")
            refuse(value, "is none of lalr, ielr and canonical-lr");
        if (!value.text.empty() && value.text.find("lalr") == std::string::npos)
            splits_states_ = true;
    } else if (variable.text.starts_with("lr") &&
               std::ranges::count(lr_variables, variable.text) == 0) {
        Diagnostic& warning = refuse(variable, "is no variable");
        if (const auto meant = near_miss(variable.text, lr_variables))
            warning.notes.push_back(compose("did you mean {}?", *meant));
    }
}

void BisonSettingsReader::apply(Definition& definition) const {
    definition.algorithm = is_glr_          ? Algorithm::glr
                           : splits_states_ ? Algorithm::ielr
                                            : Algorithm::lalr;
    definition.uses_last_terminal = has_default_precedence_;
    definition.bison.glr_on_ielr = is_glr_ && splits_states_;
    if (definition.expect) definition.bison.expect_rr = {0, definition.expect->place};
    if (is_glr_ && expect_rr_) definition.bison.expect_rr = expect_rr_;
}

}  // namespace plyx::detail
