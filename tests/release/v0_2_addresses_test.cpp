// Each of these is one function, as it was in release 0.1, so a program can pass it by its address.
#include <doctest/doctest.h>

#include <functional>
#include <plyx/plyx.hpp>

TEST_CASE("parse and try_parse can be passed by their addresses") {
    plyx::Spec g;
    g.token<int>("N", R"(\d+)");
    g.rule("s : N");
    const plyx::Parser<int> parser = g.build<int>({.cache = false});
    CHECK(std::invoke(&plyx::Parser<int>::parse, parser, "42", plyx::Options{}) == 42);
    const auto try_parse = std::mem_fn(&plyx::Parser<int>::try_parse);
    CHECK_FALSE(try_parse(parser, "", plyx::Options{}).has_value());
    CHECK(try_parse(parser, "", plyx::Options{.repair = true}).has_value());
}
