#include "crlf.hpp"

#include <cstddef>
#include <string>

#include "api/built.hpp"
#include "front/front.hpp"
#include "grammar/allowed_warnings.hpp"
#include "regex/pattern.hpp"

namespace plyx::command {
namespace {

using detail::Regex;

// What every match of a regex has.
struct LineEnds {
    bool starts_with_lf = false;
    bool ends_with_cr = false;
    bool has_crlf = false;
};

LineEnds line_ends_of(const Regex& regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::set)
        return {regex.set == detail::CodeSet('\n'), regex.set == detail::CodeSet('\r'), false};
    if (regex.min_width == 0 || regex.parts.empty() || regex.kind == Kind::conditional) return {};
    LineEnds all = line_ends_of(regex.parts[0]);
    for (std::size_t i = 1; i < regex.parts.size(); ++i) {
        const LineEnds next = line_ends_of(regex.parts[i]);
        all = regex.kind == Kind::choice
                  ? LineEnds{all.starts_with_lf && next.starts_with_lf,
                             all.ends_with_cr && next.ends_with_cr, all.has_crlf && next.has_crlf}
                  : LineEnds{
                        all.starts_with_lf, next.ends_with_cr,
                        all.has_crlf || next.has_crlf || (all.ends_with_cr && next.starts_with_lf)};
    }
    return all;
}

bool needs_crlf(const detail::TokenRule& rule, detail::PatternFlags flags) {
    if (rule.kind != detail::TokenRule::Kind::pattern)
        return rule.text.find("\r\n") != std::string::npos;
    detail::Diagnostics reported_before;
    const auto pattern = read_pattern(rule.place, flags, reported_before);
    return pattern && line_ends_of(pattern->root).has_crlf;
}

}  // namespace

std::vector<Diagnostic> warnings_with_crlf(const ParserBase& parser, const Spec& spec) {
    const detail::Lexicon& lexicon = detail::Built::of(parser)->lexicon();
    detail::Diagnostics found;
    detail::allow_warnings(detail::definition_of(spec).allowed, found);
    const std::size_t about_allow = found.all().size();
    for (const detail::TokenRule& rule : lexicon.rules) {
        if (!needs_crlf(rule, lexicon.flags)) continue;
        found
            .warning(rule.place, "crlf", rule.name + " needs a CRLF, which is read as LF",
                     {rule.name})
            .notes.emplace_back(
                R"(write \r?\n, or keep CRLF with `--verbatim` or `plyx::verbatim`)");
    }
    std::vector<Diagnostic> warnings = parser.warnings();
    warnings.insert(warnings.end(), found.all().begin() + static_cast<std::ptrdiff_t>(about_allow),
                    found.all().end());
    return warnings;
}

}  // namespace plyx::command
