// Scopes, definitions and uses, from `%scope`, `%define`, `%declare` and `%refer`.
#include <algorithm>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/language.hpp"

namespace plyx::test {
namespace {

const std::string rules = R"(
t_ignore = ' \n'
t_ignore_COMMENT = '#.*'
t_NAME = '[a-z]+'
file : step*
step : job | let | loop
     | 'use' NAME ';' -> use
     | 'any' NAME ';' -> any
job  : 'job' NAME@name ['(' NAME*@parameters ')'] ['after' NAME@after] '{' step* '}'
let  : 'let' NAME@name ['=' NAME@value] ';'
loop : 'for' NAME@name 'in' NAME@range '{'@open step* '}'
)";
const std::string directives = R"(
%scope job loop.open
%define function job.name
%declare variable let.name job.parameters loop.name
%refer function job.after
%refer variable let.value use.name loop.range
%refer variable function any.name
)";

Parser<Tree> parser_with(const std::string& lines) {
    return spec_of(rules + lines).build_tree();
}

const Parser<Tree>& jobs() {
    static const Parser<Tree> parser = parser_with(directives);
    return parser;
}

// For each use, which definition of the input it means, counted from 1; or "-".
std::string meanings_of(const Names& names) {
    std::vector<Names::Name> definitions = names.all();
    std::erase_if(definitions, [](const Names::Name& name) { return !name.is_definition(); });
    std::string text;
    for (const Names::Name& name : names.all()) {
        if (name.is_definition()) continue;
        const auto found = std::find(definitions.begin(), definitions.end(), name.definition());
        text += found == definitions.end() ? "-" : std::to_string(found - definitions.begin() + 1);
        text += ' ';
    }
    return text.substr(0, text.size() - 1);
}

std::string meanings_of(std::string_view input) {
    const Names names(jobs(), input);
    CHECK(names.errors().empty());
    return meanings_of(names);
}

// The names that are visible at the `|`.
std::string visible_at_bar(std::string input) {
    const std::size_t offset = input.find('|');
    input.erase(offset, 1);
    std::string text;
    for (const Names::Name& name : Names(jobs(), input, {.repair = true}).visible(offset))
        text += name.text();
    return text;
}

// The input after the name at the `|` has been renamed, or why it cannot be.
std::string renamed(std::string input, std::string_view text) {
    const std::size_t offset = input.find('|');
    input.erase(offset, 1);
    const Names names(jobs(), input, {.repair = true});
    const auto [edits, refusal] = names.rename(names.at(offset).value(), text, {.repair = true});
    if (refusal) return std::to_string(refusal->column) + ": " + refusal->message;
    for (std::size_t i = edits.size(); i-- > 0;)
        input.replace(edits[i].span.begin, edits[i].span.size(), edits[i].text);
    return input;
}

}  // namespace

TEST_CASE("a defined name is visible in its whole scope, and a declared one after its node") {
    CHECK(meanings_of("job a after b {} job b after a {}") == "2 1");
    CHECK(meanings_of("use x; let x = x; use x;") == "- - 1");
    CHECK(meanings_of("let x; let x = x; use x;") == "1 2");
    CHECK(meanings_of("let x; job a { use x; let x; use x; job b {} } use x; any b;") == "1 3 1 -");
}

TEST_CASE("a node's names belong to the scope around it, but what it declares is visible inside") {
    CHECK(meanings_of("job a (p) { use p; } use p;") == "2 -");
    CHECK(meanings_of("job a after b { job b {} } job b {}") == "3");
    CHECK(meanings_of("job a (p p) { use p; let p; use p; }") == "3 4");
}

TEST_CASE("a scope that starts at a child leaves the children before it outside") {
    CHECK(meanings_of("let i; for i in i { use i; } use i;") == "1 2 1");
}

TEST_CASE("kinds are separate, and of several the innermost wins, then the first that is listed") {
    CHECK(meanings_of("job a {} use a; let b; job c after b {}") == "- -");
    CHECK(meanings_of("job a {} any a; let a; any a; job b { job a {} any a; }") == "1 2 4");
    CHECK(Names(jobs(), "job a {} any a;").at(13)->kind() == "function");
}

TEST_CASE("a name knows its uses, its node and the comments above its line") {
    const auto name =
        Names(jobs(), std::string("# Why.\njob a (p) { use p; }  any a; any a;")).at(34).value();
    const Names::Name definition = name.definition().value();
    CHECK(definition.position() == Position{2, 5});
    CHECK(definition.node().symbol() == "job");
    CHECK(definition.comments().front().text() == "# Why.");
    REQUIRE(definition.uses().size() == 2);
    CHECK(definition.uses()[0] == name);
    CHECK(name.uses() == definition.uses());
    CHECK(!Names(jobs(), "use  x;").at(4));
}

TEST_CASE("a name that is unknown or defined twice gets a warning, unless it is allowed") {
    const std::string input = "job a {}\nuse x; any y;\njob a after z {}\nlet v; let v;";
    const std::vector<Diagnostic> warnings = Names(jobs(), input).warnings();
    CHECK(places_of(warnings) ==
          "2:5 unknown-name, 2:12 unknown-name, 3:5 duplicate-name, 3:13 unknown-name");
    check_says(warnings, "warning: unknown variable or function 'y'");
    check_says(warnings, "1:5: note: first defined here");

    const auto with = [&](const std::string& allowed) {
        const Parser<Tree> parser = parser_with(directives + allowed);
        CHECK(parser.warnings().empty());
        return places_of(Names(parser, input).warnings());
    };
    CHECK(with("%allow unknown-name") == "3:5 duplicate-name");
    CHECK(with("%allow unknown-name variable %allow duplicate-name") == "3:13 unknown-name");
    CHECK(with("%allow unknown-name 'x' z %allow duplicate-name a") == "2:12 unknown-name");
}

TEST_CASE("the visible names are those that a new use would find, the nearest first") {
    CHECK(visible_at_bar("let x; job a (p) { let y; | let z; } job b {}") == "ypxba");
    CHECK(visible_at_bar("job a (p) { let y; }|") == "a");
    CHECK(visible_at_bar("let x; let y; job a { let x; use q|; }") == "xya");
    CHECK(visible_at_bar("job a after |x { job b {} }") == "a");
    CHECK(visible_at_bar("for i in |j { }").empty());
    CHECK(visible_at_bar("for i in j {|}") == "i");
    CHECK(visible_at_bar("job a (p) { let y;  |") == "ypa");
}

TEST_CASE("a scope that ends with a list holds the blanks after it") {
    const auto parser = spec_of(R"(
        t_ignore = ' '
        t_NAME = '[a-z]'
        file  : ('(' block ')')*
        block : let*
        let   : NAME
        %scope block
        %declare variable let.name)")
                            .build_tree();
    const Names names(parser, "( a  ) ( )");
    CHECK(names.visible(5).size() == 1);
    CHECK(names.visible(6).empty());
    CHECK(names.visible(8).empty());
}

TEST_CASE("a repaired input has names, and an invented token is none") {
    const Names names(jobs(), "job a (p) { let x; use p; let = x; use x; }", {.repair = true});
    CHECK(names.errors().size() == 1);
    CHECK(meanings_of(names) == "2 3 3");
    CHECK(names.warnings().empty());
    CHECK(Names(jobs(), "use ;").all().empty());
}

TEST_CASE("a rename changes a definition and its uses, unless a name would change its meaning") {
    CHECK(renamed("let x; use |x; let x; use x;", "yy") == "let yy; use yy; let x; use x;");
    CHECK(renamed("let x; job a { let |y; use y; }", "x") == "let x; job a { let x; use x; }");
    CHECK(renamed("let x; job a { let |y; use x; }", "x") ==
          "27: this 'x' would then mean the renamed one");
    CHECK(renamed("let |y; use x;", "x") == "12: this 'x' would then mean the renamed one");
    CHECK(renamed("let |x; job a { let y; use x; }", "y") ==
          "27: this 'x' would then lose its definition");
    CHECK(renamed("job |a {} job b {}", "b") == "5: this scope defines 'b' already");
    CHECK(renamed("use |x;", "y") == "5: 'x' is not defined in this file");
    for (const char* text : {"", "job", "X", "a b", "a #", "a; let b", " a"})
        CHECK(renamed("let |x;", text).ends_with("cannot be a name here"));
    CHECK(renamed("let |x; use x", "y") == "let y; use y");

    const Names dropped(parser_with(directives + "step : error ';'"), "let x; let y; ( x;");
    CHECK(dropped.rename(dropped.all()[0], "z").refusal->message ==
          "this error may hide a use of 'x': mend it first");
    CHECK(!dropped.rename(dropped.all()[1], "z").refusal);

    const Names one(jobs(), "let x;");
    CHECK_THROWS_AS(Names(jobs(), "let x;").rename(one.all()[0], "y"), std::invalid_argument);
}

TEST_CASE(
    "a name that is defined again, or defined after it was a parameter, is renamed everywhere") {
    const auto parser = parser_with(R"(
        %scope job
        %define variable let.name
        %declare variable job.parameters
        %refer variable use.name
        %allow duplicate-name)");
    const Names names(parser, "let x; let x; use x; job a (x y) { use x; let x; let x; let z; }");
    CHECK(meanings_of(names) == "1 3");
    const std::vector<Names::Name> all = names.all();
    for (const std::size_t outer : {0U, 1U, 2U})
        CHECK(names.rename(all[outer], "w").edits.size() == 3);
    for (const std::size_t inner : {3U, 5U, 6U, 7U})
        CHECK(names.rename(all[inner], "w").edits.size() == 4);
    CHECK(names.rename(all[4], "z").refusal->message == "this scope defines 'z' already");
    CHECK(names.rename(all[8], "y").refusal->message == "this scope defines 'y' already");
}

TEST_CASE("a rename covers each kind that a word defines, and each use once") {
    const auto parser = test::spec_of(R"(
        t_ignore = ' '  t_N = '[a-z]'
        all : (def | make | call)*
        def : 'class' N@name    make : 'new' N@name    call : 'call' ref@callee    ref : N@name
        %define type def.name    %define value def.name
        %refer type make.name    %refer value ref.name call.callee
    )")
                            .build_tree();
    const Names names(parser, "class a new a call a");
    CHECK(names.rename(names.all()[0], "z").edits.size() == 3);
}

TEST_CASE("an implied name is known and can hide others, but has no place to go to") {
    const auto parser = parser_with(directives + "%declare variable job.name -> named('self')");
    const Names names(parser, "let self; job a { use self; } use self;");
    CHECK(meanings_of(names) == "- 1");
    CHECK(names.warnings().empty());
    CHECK(names.rename(names.all()[0], "me").edits.size() == 2);
    const Names other(parser, "let me; job a { use me; }");
    CHECK(other.rename(other.all()[0], "self").refusal);
}

TEST_CASE("labels lead down to a name, which may be a whole node, and no action runs") {
    Spec g;
    g.ignore(" ");
    g.token("WORD", "[a-z]+");
    g.rule("file : step*", [](const Production&) {});
    g.rule("step : 'let' item+ ';' -> let | 'use' path ';' -> use | '{' step* '}' -> block");
    g.rule("item : path ['=' path@value]  path : WORD+ % '.'");
    g.action("step item path", [](const Production&) { FAIL("an action ran"); });
    g.scope("block");
    g.declare("variable let.item.path");
    g.refer("variable use.path item.value");
    g.define("label block.step");
    for (const Algorithm algorithm : {Algorithm::lalr, Algorithm::glr}) {
        g.algorithm(algorithm);
        const Names names(g.build(), "let a.b c = a.b; use a.b; use c; use a;");
        CHECK(meanings_of(names) == "- 1 2 -");
    }
}

TEST_CASE("a directive that does not fit the grammar is an error at its place") {
    const auto errors = [](const std::string& line) {
        return errors_of([&] { parser_with(line); });
    };
    check_says(errors("%scope jobb"), "did you mean 'job'?");
    check_says(errors("%scope NAME"), "is a terminal");
    check_says(errors("%inline let %declare v let.name"), "is inline");
    check_says(errors("%define f job.nam"), ":12:15: error: 'job' has no child 'nam'");
    check_says(errors("%define f job.nam"), "it has after, name, parameters and step");
    check_says(errors("%define f job.name.x"), "'job.name' has no child 'x'");
    check_says(errors("%define job.name"), "%define takes a kind of name, then NODE.LABEL");
    check_says(errors("%define f g job.name"), "%define takes");
    check_says(errors("%refer f job"), "%refer takes");
    check_says(errors("%refer f job."), "expected a label after '.'");
    check_says(errors("%refer f job.name -> named('a')"), "takes no `->`");
    check_says(errors("%define f job.name -> named(a)"), "named('TEXT')");
    check_says(errors("%scope job job.step"), "opens a scope already");
    check_says(errors("%tokens a.b"), "takes no name with a '.'");
    check_says(parser_with("%define function job.name %refer funtion job.after").warnings(),
               "did you mean 'function'?");
    // A rule that this start symbol does not reach is no mistake.
    const auto lets = spec_of(rules + directives).build_tree({.start = "let"});
    CHECK(meanings_of(Names(lets, "let x = x;")) == "-");
}

TEST_CASE("a hundred thousand nested scopes need no deep stack") {
    constexpr std::size_t depth = 100'000;
    std::string input = "let x;";
    for (std::size_t i = 0; i < depth; ++i) input += "for i in x {";
    const Names names(jobs(), input + std::string(depth, '}'));
    CHECK(names.at(4)->uses().size() == depth);
}

TEST_CASE("on seeded programs, each use means the first visible definition of its text") {
    std::mt19937 random(1);
    std::size_t resolved = 0;
    for (int round = 0; round < 200; ++round) {
        std::string input;
        std::size_t depth = 0;
        for (int step = 0; step < 25; ++step) {
            constexpr const char* forms[] = {
                "job $ ($) after $ {", "for $ in $ {", "let $ = $;", "use $;", "}", "}"};
            const std::string_view form = forms[random() % (depth == 0 ? 4 : 6)];
            depth = depth + form.ends_with('{') - (form == "}");
            for (const char c : form) input += c == '$' ? "abc"[random() % 3] : c;
        }
        const Names names(jobs(), input + std::string(depth, '}'));
        CAPTURE(input);
        for (const Names::Name& use : names.all()) {
            if (use.is_definition()) continue;
            const std::vector<Names::Name> visible = names.visible(use.span().begin);
            const auto first = std::ranges::find_if(visible, [&](const Names::Name& name) {
                return name.text() == use.text() && name.kind() == use.kind();
            });
            CHECK(use.definition() ==
                  (first == visible.end() ? std::nullopt : std::optional(*first)));
            resolved += use.definition().has_value();
        }
    }
    CHECK(resolved > 1000);
}

}  // namespace plyx::test
