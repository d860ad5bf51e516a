#include <doctest/doctest.h>

#include <plyx/diagnostic.hpp>
#include <plyx/source.hpp>

namespace plyx::test {
namespace {

TEST_CASE("a note with a place prints as a compiler's, also from another file") {
    const Source main("main.proto", "int32 b = 1;\n");
    Diagnostic error = main.error({10, 11}, "duplicate field number");
    error.note(Source("base.proto", "// ids\nint32 a = 1;\n"), {17, 18}, "first used here");
    error.notes.emplace_back("the next free number is 2");
    CHECK(error.render() ==
          "main.proto:1:11: error: duplicate field number\n"
          "    int32 b = 1;\n"
          "              ^\n"
          "  the next free number is 2\n"
          "base.proto:2:11: note: first used here\n"
          "    int32 a = 1;\n"
          "              ^\n");
    CHECK(error.related.at(0).span == Span{17, 18});
}

TEST_CASE("notes chain on a temporary diagnostic") {
    const Source source("a", "x y z");
    const Diagnostic& error =
        source.error({4, 5}, "third").note(source, {0, 1}, "first").note(source, {2, 3}, "second");
    REQUIRE(error.related.size() == 2);
    CHECK(error.related[1].column == 3);
}

TEST_CASE("a note with line breaks prints as indented lines, and its control characters as text") {
    const Diagnostic error{.message = "wrong", .notes = {"one\r\n\ttwo\n\x1b[2J\n"}};
    CHECK(error.render() == "error: wrong\n  one\n          two\n  \\x1b[2J\n");
}

}  // namespace
}  // namespace plyx::test
