#include "common/language.hpp"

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

// The body of such a token is skipped in blocks, so its end must be found at every offset.
TEST_CASE("a delimited token ends at its first closer, whatever its length") {
    for (const Match match : {Match::ordered, Match::longest}) {
        Spec g;
        g.match(match);
        g.token("LONG", R"(\[(=*)\[.*?\]\1\])");
        g.token("GREEDY", R"(<(=*)[^>]*>\1>)");
        g.token("REST", R"([x\]=>]+)");
        const Lexer lexer = g.build_lexer();
        for (std::size_t size = 0; size < 100; ++size) {
            const std::string body = std::string(size, 'a') + "é]]" + std::string(size / 3, 'b');
            CHECK(tokens_of(lexer, "[=[" + body + "]=]x]=]") ==
                  "LONG:[=[" + body + "]=] REST:x]=]");
            CHECK(tokens_of(lexer, "<=" + body + ">=>x>=>") ==
                  "GREEDY:<=" + body + ">=> REST:x>=>");
        }
    }
}

}  // namespace plyx::test
