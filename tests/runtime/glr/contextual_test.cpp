// Under `%contextual`, each stack of a GLR parser gets the tokens that it can take.
#include <doctest/doctest.h>

#include <random>
#include <string>
#include <string_view>

#include "runtime/glr/random_grammar.hpp"

using namespace glr_test;

namespace {

plyx::Spec contextual(const std::string& rules, const char* algorithm = "glr") {
    const std::string head = "%contextual\nt_ignore = ' '\n%algorithm " + std::string(algorithm);
    return plyx::Spec::load(plyx::Source("g.plyx", head + '\n' + rules));
}

// The tree, or else the column and the message of each error.
std::string tree_or_errors(const plyx::Spec& spec, const std::string& text) {
    const auto result = spec.build_tree({.cache = false}).try_parse(text);
    if (result.ok()) return sketch(result.value().root());
    std::string errors;
    for (const plyx::Diagnostic& error : result.diagnostics())
        errors += std::to_string(error.column) + ": " + error.message + ';';
    return errors;
}

const std::string generics = R"(
t_NAME = '[a-z]+'
e : sh | e '<' sh | e '>' sh
sh : p | sh '>>' p
p : NAME | '(' e ')' | p '<' type '>' '(' e? ')'
type : NAME ['<' type '>']
)";

// The parser forks after the '^'.
const std::string forks = "\nx : '^'\nw : '^'\n";

}  // namespace

TEST_CASE("one stack reads two closing brackets where another reads a shift") {
    const plyx::Spec g = contextual(generics);
    CHECK(tree_or_errors(g, "f<a<b>>()") == "p(f < type(a < b >) > ( ))");
    CHECK(tree_or_errors(g, "f<a<b>>x") == "e(f < a < sh(b >> x))");
    CHECK(tree_or_errors(g, "f<a<b>>(x)") ==
          "e{p(f < type(a < b >) > ( x )) | e(f < a < sh(b >> p(( x ))))}");
    CHECK(tree_or_errors(g, "f<a<b<c>>>()") == "p(f < type(a < type(b < c >) >) > ( ))");
    CHECK(tree_or_errors(g, "f<a<b>>)") == "8: unexpected ')', expected NAME or '(';");
}

TEST_CASE("a stack that can take the better token does not get the other too") {
    const plyx::Spec g = contextual("s : x ':' t '.' | w ':' t '!'  t : '>>' | '>' '>'" + forks);
    CHECK(tree_or_errors(g, "^:>>!") == "s(^ : >> !)");
}

TEST_CASE("stacks that share their top state still choose on their own") {
    const plyx::Spec g =
        contextual("s : x t '>>' '.' | w t '>' '>' '!'  t : '(' u  u : ')'" + forks);
    CHECK(tree_or_errors(g, "^()>>.") == "s(^ t(( )) >> .)");
    CHECK(tree_or_errors(g, "^()>>!") == "s(^ t(( )) > > !)");
}

TEST_CASE("a word is a keyword for one stack and a name for another") {
    const plyx::Spec g =
        contextual("t_NAME = '[a-z]+'\ns : x ':' 'in' '.' | w ':' NAME '!'" + forks);
    CHECK(tree_or_errors(g, "^:in.") == "s(^ : in .)");
    CHECK(tree_or_errors(g, "^:in!") == "s(^ : in !)");
}

TEST_CASE("a line break is a token for one stack, and is dropped for another") {
    const plyx::Spec g = contextual(R"(
%eof -> insert(NL)
t_NL = '\n'
t_ignore_NL = '\n'
s : x ':' NL '.' | w ':' '!' | x ';' NL '?' NL | w ';' '?' | x '=' NL | w '='
)" + forks);
    CHECK(tree_or_errors(g, "^:\n.") == "s(^ : \n .)");
    CHECK(tree_or_errors(g, "^:\n!") == "s(^ : !)");
    CHECK(tree_or_errors(g, "^;?") == "s(^ ; ?)");
    CHECK(tree_or_errors(g, "^=") == "s{s(^ = ) | s(^ =)}");
}

TEST_CASE("text that is illegal for one stack is no error if another reads it") {
    const plyx::Spec g = contextual(R"(
t_REGEX = '/[^/]+/'
t_NAME = '[a-z]+'
s : x ':' REGEX '!' | w ':' ('/' NAME)+ '.'
)" + forks);
    CHECK(tree_or_errors(g, "^:/a#b/!") == "s(^ : /a#b/ !)");
    CHECK(tree_or_errors(g, "^:/a/b.") == "s(^ : / a / b .)");
    CHECK(tree_or_errors(g, "^:/a/#!").starts_with("6: illegal character '#'"));
}

TEST_CASE("each stack has its own state of the lexer") {
    const plyx::Spec g = contextual(R"(
%state tag exclusive
t_OPEN = '<' -> push(tag)
t_tag_TEXT = '[^>]+'
t_tag_CLOSE = '>' -> pop
t_NAME = '[a-z]+'
s : x ':' OPEN TEXT CLOSE '!' | w ':' '<' NAME '>' NAME
)" + forks);
    CHECK(tree_or_errors(g, "^:< a >!") == "s(^ : <  a  > !)");
    CHECK(tree_or_errors(g, "^:< a >b") == "s(^ : < a > b)");
}

TEST_CASE("a callback runs once for a token, however the stacks have come to it") {
    plyx::Spec g = contextual("t_NL = '\\n'\nt_ignore_NL = '\\n'\n%start s");
    int calls = 0;
    g.token("N", "[0-9]", [&](plyx::Lexeme&) { return ++calls; });
    g.rule("s : x '>>' NL N N '.'", [](plyx::Skip, plyx::Skip, int, int) { return 0; });
    g.rule("s : w '>' '>' N N '!'", [](plyx::Skip, int one, int two) { return 10 * one + two; });
    g.rule("x : y ':'  w : z ':'", [](plyx::Skip) {});
    g.rule("y : '^'  z : '^'", [] {});
    CHECK(g.build<int>({.cache = false}).parse("^:>>\n 7 7!") == 12);
    CHECK(calls == 2);
}

TEST_CASE("a stream gives the readings that its text gives") {
    const auto parser = contextual(generics).build_tree({.cache = false});
    const std::string text = "f<a<b>>(x) > g<c<d>>()";
    auto stream = parser.stream("input");
    for (const char c : text) stream.write(std::string_view(&c, 1));
    CHECK(sketch(stream.finish().value().root()) == sketch(parser.parse(text).root()));
}
