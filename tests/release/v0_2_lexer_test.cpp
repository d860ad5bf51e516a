// Tokens that the parser chooses, and the lexer's other directives, as release 0.2 names them.
#include <doctest/doctest.h>

#include <plyx/plyx.hpp>

#include "support/paths.hpp"

TEST_CASE("a file with the lexer's directives of release 0.2 gives the same tokens") {
    const auto path = plyx::test::source_path("tests/fixtures/0.2/contextual.plyx");
    const auto parser = plyx::Spec::load(path.string()).build_tree();
    CHECK(parser.warnings().empty());
    const plyx::Tree tree = parser.parse("PICK pick f (0x1f) from pick # why");
    CHECK(tree.root()[1].symbol() == "NAME");
    CHECK(tree.root()[2][0].symbol() == "CALL");
    CHECK(tree.root()[2][2].text() == "0x1f");
    CHECK(tree.root()[5].symbol() == "END");
    CHECK(!parser.try_parse("pick a from from").ok());
}

TEST_CASE("the members of Spec and Lexeme for tokens that the parser chooses") {
    plyx::Spec g;
    g.contextual();
    g.flags("longest");
    g.nocase();
    g.nocase("'go'");
    g.reserved("'to'");
    g.eof("INITIAL -> insert(END)");
    g.ignore(" ");
    g.token("NAME", "[a-z]+", [](const plyx::Lexeme& t) {
        const bool is_expected = t.expects("NAME");
        CHECK((is_expected && !t.expects("END")));
    });
    g.rule("s : 'go' 'to' NAME END");
    CHECK(g.build_tree().try_parse("GO to go").ok());
    CHECK(!g.build_tree().try_parse("go to to").ok());
}

TEST_CASE("the codes of the lexer's warnings of release 0.2") {
    plyx::Spec g;
    g.flags("ignorecase");
    g.token("DIGIT", "[[:digit:]]");
    g.rule("s : 'go' DIGIT");
    const auto warnings = g.build_tree().warnings();
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[0].code == "pattern");
    CHECK(warnings[1].code == "nocase");
}
