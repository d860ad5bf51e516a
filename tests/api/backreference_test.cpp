#include "support/language.hpp"

namespace plyx::test {

// The answers are those of Python's `re`.
TEST_CASE("a backreference ignores case in the same way with every version of Boost") {
    Spec g;
    g.token("TWICE", R"((?i)(\w)\1)");
    g.token("ONCE", R"(\w)");
    const Lexer lexer = g.build_lexer();
    CHECK(tokens_of(lexer, "Éé") == "TWICE:Éé");
    CHECK(tokens_of(lexer, "İi") == "TWICE:İi");
    CHECK(tokens_of(lexer, "σς") == "ONCE:σ ONCE:ς");
    CHECK(tokens_of(lexer, "ſs") == "ONCE:ſ ONCE:s");
}

}  // namespace plyx::test
