#include <doctest/doctest.h>

#include "plyx/plyx.hpp"

namespace {

// Whether the token after 'a' has been read when `head` is reduced.
bool reads_ahead(bool compat, std::string_view rule) {
    bool has_lookahead = false;
    plyx::Spec g;
    if (compat) g.compat("ply");
    g.rule(rule);
    g.rule("head : 'a'", [&](plyx::Control& control) { has_lookahead = control.has_lookahead(); });
    g.build({.cache = false}).parse("ab");
    return has_lookahead;
}

}  // namespace

TEST_CASE("compat ply reduces without a lookahead only in a state with one table entry") {
    CHECK_FALSE(reads_ahead(true, "s : head 'b'"));
    CHECK(reads_ahead(true, "s : head 'b' | head 'c'"));
    CHECK_FALSE(reads_ahead(false, "s : head 'b' | head 'c'"));
}
