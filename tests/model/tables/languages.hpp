// The small language that the tests of the format and the cache share.
#pragma once

#include <string>

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"
#include "plyx/plyx.hpp"

namespace plyx::test {

// It has a conflict and a shadowed rule, so that its tables carry warnings.
inline const std::string sums = R"(
t_ignore = ' '
t_NUMBER = r'[0-9]+'
t_ZERO = '0'
sum : sum '+' sum | '(' sum ')' | NUMBER | ZERO
)";

inline Spec spec_of(const std::string& text) {
    return Spec::load(Source("sums.plyx", text));
}

inline std::string table_bytes(const std::string& text) {
    const auto built = detail::build(detail::SpecData::of(spec_of(text)),
                                     {detail::Goal::Kind::tables}, {.cache = false});
    return detail::serialize(built->tables, built->key);
}

inline bool parses_sums(const Parser<Tree>& parser) {
    return parser.try_parse("1 + (2 + 3)").ok() && !parser.try_parse("1 + + 2").ok();
}

inline std::string rendered_warnings(const Parser<Tree>& parser) {
    std::string text;
    for (const Diagnostic& warning : parser.warnings()) text += warning.render();
    return text;
}

}  // namespace plyx::test
