#include <doctest/doctest.h>

#include <string>

#include "common/language.hpp"

namespace plyx::test {
namespace {

// Writes each reading at the end of the text as "[what it replaces] TERMINAL TERMINAL".
std::string completed(const Parser<Tree>& parser, const std::string& text) {
    const auto write = [&](const Completion& reading) {
        std::string line = '[' + text.substr(reading.span.begin, reading.span.size()) + ']';
        for (const std::string& terminal : reading.terminals) line += ' ' + terminal;
        return line;
    };
    const Completion found = parser.complete(text, text.size());
    std::string all = write(found);
    for (const Completion& other : found.others) all += " or " + write(other);
    return all;
}

TEST_CASE("a keyword with a sign or a blank replaces all that was typed of it") {
    for (const std::string setting : {"", "%contextual", "%algorithm glr", "%nocase"}) {
        const auto parser = spec_of(setting + R"(
t_ignore = ' '
t_NAME = '[a-z]+'
s : 'go' ('sort-by' NAME | '@all' | 'group by' | 'a.b.c?'))")
                                .build_tree();
        for (const std::string keyword : {"sort-by", "@all", "group by", "a.b.c?"}) {
            for (std::size_t size = 0; size < keyword.size(); ++size) {
                const std::string typed = keyword.substr(0, size);
                CAPTURE(setting);
                CHECK(completed(parser, "go " + typed) ==
                      '[' + typed + "] 'sort-by' '@all' 'group by' 'a.b.c?'");
            }
        }
    }
}

TEST_CASE("a begun keyword counts only where it can come, and not inside a comment or a word") {
    const auto parser = spec_of(R"(
t_ignore = ' '
t_ignore_COMMENT = '#.*'
t_NAME = '[a-z]+'
s : 'sort-by' | '#if' | NAME '-' 'back' | '=' NAME '-' 'big')")
                            .build_tree();
    CHECK(completed(parser, "= sort-b") == "[b] 'big'");
    CHECK(completed(parser, "resort-b") == "[b] 'back'");
    CHECK(completed(parser, "# sort-b") == "[]");
    CHECK(completed(parser, "#i").starts_with("[#i] "));
}

TEST_CASE("where a keyword may be begun or finished, completion has both readings") {
    const auto parser = spec_of("t_ignore = ' '  s : 'group by' | 'group' 'all'").build_tree();
    CHECK(completed(parser, "group ") == "[group ] 'group by' 'group' or [] 'all'");
    CHECK(completed(parser, "group a") == "[a] 'all'");
}

TEST_CASE("a begun keyword may be the first token of an indented line") {
    const auto parser =
        spec_of("%indent  t_ignore = ' '  s : 'do' NEWLINE INDENT '@all' NEWLINE DEDENT")
            .build_tree();
    CHECK(completed(parser, "do\n  @a") == "[@a] '@all'");
}

// Writes the rules that can begin at the end of the text, and then the labels.
std::string begun(const std::string& grammar, const std::string& text) {
    const Completion found = spec_of("t_ignore = ' '  t_NAME = '[a-z]+'\n" + grammar)
                                 .build_tree()
                                 .complete(text, text.size());
    std::string all;
    for (const std::string& rule : found.starting) all += rule + ' ';
    all += '|';
    for (const std::string& label : found.labels) all += ' ' + label;
    return all;
}

TEST_CASE("a completion has the rules and the labels that can begin at its place") {
    for (const std::string setting : {"", "%contextual", "%algorithm glr"}) {
        const std::string grammar = setting + R"(
%left '+'
set  : NAME '=' expr@value
expr : expr@left '+' expr@right -> sum | NAME@name)";
        CHECK(begun(grammar, "") == "set | set.name");
        CHECK(begun(grammar, "x ") == "|");
        CHECK(begun(grammar, "x = y") == "expr | expr.name set.value sum.left");
        CHECK(begun(grammar, "x = y + ").find("sum.right") != std::string::npos);
        CHECK(begun(grammar, "x = y + ").find("set.value") == std::string::npos);
    }
}

TEST_CASE("a label is found through repetitions, templates and inline rules") {
    const std::string grammar = R"(
%inline commas
commas<X> : X+ % ','
call : '(' commas<NAME>@ins ';' (NAME@key ':' NAME@value)* ')')";
    CHECK(begun(grammar, "(") == "| call.ins");
    CHECK(begun(grammar, "(a, b, ") == "| call.ins");
    CHECK(begun(grammar, "(a; ") == "| call.key");
    CHECK(begun(grammar, "(a; b: c d: ") == "| call.value");
    CHECK(begun("s : NAME+@names", "") == "s | s.names");
    CHECK(begun("s : NAME+@names", "a b ") == "| s.names");
}

TEST_CASE("a rule begins after a symbol that is empty, but not after one that could have been") {
    const std::string grammar = "s : '(' item  item : flag NAME  flag : | '!'";
    CHECK(begun(grammar, "(") == "flag item | item.flag item.name s.item");
    CHECK(begun(grammar, "(!") == "| item.name");
}

TEST_CASE("under GLR, each reading adds what it can begin") {
    CHECK(begun("%algorithm glr  s : a '.' NAME@x | b '.' NAME@y '!'  a : '?'  b : '?'", "?.") ==
          "| s.x s.y");
}

}  // namespace
}  // namespace plyx::test
