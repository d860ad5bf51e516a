// PEGTL's own analysis finds a rule that could loop without taking any text.
#include <doctest/doctest.h>

#include "compiler/regex/pattern_syntax.hpp"
#include "frontend/syntax/bison_syntax.hpp"
#include "frontend/syntax/plyx_syntax.hpp"

#if TAO_PEGTL_VERSION_MAJOR < 4
#include <tao/pegtl/contrib/analyze.hpp>
#else
#include <tao/pegtl/debug/analyze.hpp>
#endif

// It takes at least its `<`.
template <class Name>
struct tao::pegtl::analyze_traits<Name, plyx::detail::plyx_syntax::Angles::rule_t>
    : analyze_any_traits<> {};

namespace plyx::detail {

TEST_CASE("our own grammars always advance") {
    using tao::pegtl::analyze;
    CHECK(analyze<plyx_syntax::File>() == 0);
    CHECK(analyze<plyx_syntax::Docstring>() == 0);
    CHECK(analyze<plyx_syntax::ArgumentList>() == 0);
    CHECK(analyze<bison_syntax::File>() == 0);
    CHECK(analyze<pattern_syntax::Whole>() == 0);
}

}  // namespace plyx::detail
