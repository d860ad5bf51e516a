// The generated classes of jobs.plyx and shapes.plyx, as a user's code sees them.
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>
#include <vector>

#include "common/language.hpp"
#include "hcl_tables.hpp"
#include "jobs_tables.hpp"
#include "shapes_tables.hpp"
#include "sqlite_tables.hpp"
#include "sums_tables.hpp"

namespace plyx::test {
namespace {

using Token = Tree::Node;

template <class Class, class Result>
Result result_of(Result (Class::*)() const);
#define RETURNS(accessor, ...) \
    static_assert(std::is_same_v<decltype(result_of(&accessor)), __VA_ARGS__>)

RETURNS(jobs::File::jobs, Range<jobs::Job>);
RETURNS(jobs::Job::name, Token);
RETURNS(jobs::Job::after, std::optional<Token>);
RETURNS(jobs::Binary::left, jobs::Expr);
RETURNS(jobs::Binary::op, Token);
RETURNS(shapes::Let::atom, shapes::Atom);
RETURNS(shapes::PlainStatement::atom, Range<shapes::Atom>);
RETURNS(shapes::PlainAtom::string, std::optional<Token>);
RETURNS(shapes::Error::error, Token);
RETURNS(shapes::DefBlock::head, AstUnion<shapes::Array, Token>);
RETURNS(shapes::DefBlock::list, AstUnion<shapes::ListNumber, shapes::ListPlus>);
RETURNS(shapes::ListPlus::items, Range<Token>);
RETURNS(hcl::Block::body, std::optional<AstUnion<hcl::Body, hcl::Attribute>>);
#undef RETURNS

static_assert(std::is_same_v<shapes::AtomList, shapes::Array>);
static_assert(std::ranges::forward_range<Range<jobs::Job>> &&
              std::ranges::sized_range<Range<jobs::Job>>);
static_assert(std::is_convertible_v<shapes::Let, shapes::Definition> &&
              std::is_convertible_v<shapes::Let, shapes::Statement> &&
              std::is_convertible_v<shapes::Definition, shapes::Statement>);
static_assert(!std::is_convertible_v<shapes::Statement, shapes::Definition> &&
              !std::is_convertible_v<jobs::Number, jobs::Step> &&
              !std::is_convertible_v<jobs::Run, shapes::Statement> &&
              !std::is_constructible_v<jobs::Job, Token> &&
              !std::is_constructible_v<jobs::Step, Token>);

int value(const jobs::Expr& e) {
    return e.visit([](const jobs::Number& n) { return std::stoi(std::string(n.digits().text())); },
                   [](const jobs::Binary& b) {
                       return value(b.left()) + (b.op().text() == "+" ? 1 : -1) * value(b.right());
                   });
}

std::string joined(const Comments& comments) {
    std::string text;
    for (const Comment& comment : comments) text.append(comment.text()).append("|");
    return text;
}

// For each statement, "LEADING|TRAILING".
std::vector<std::string> comments_of_statements(const std::string& input) {
    std::vector<std::string> all;
    shapes::parser().parse(input).walk([&](const shapes::Statement& statement) {
        const std::optional<Comment> trailing = statement.trailing_comment();
        all.push_back(joined(statement.comments()) + std::string(trailing ? trailing->text() : ""));
    });
    return all;
}

TEST_CASE("accessors give one child, an optional or a range") {
    const jobs::Ast ast =
        jobs::parser().parse("job a { run x; wait 5 - 2 + 1; job c {} } job b after a {}");
    const Range<jobs::Job> all = ast.root().jobs();
    REQUIRE(all.size() == 2);
    CHECK(all[0].name().text() == "a");
    CHECK(!all[0].after());
    CHECK(all.back().after()->text() == "a");
    CHECK(all.back().steps().empty());
    CHECK_THROWS_AS(all[2], std::out_of_range);
    CHECK(all.begin()->steps()[0].as<jobs::Run>()->command().text() == "x");
    CHECK(!all[0].steps()[0].as<jobs::Wait>());
    CHECK(value(all[0].steps()[1].as<jobs::Wait>()->time()) == 4);
    CHECK(all[0].steps()[2].as<jobs::Job>()->text() == "job c {}");
    CHECK(jobs::parser().origin() == Origin::linked);
}

TEST_CASE("a file of one job or of none has the same shape as any other") {
    CHECK(jobs::parser().parse("job a {}").root().jobs().size() == 1);
    CHECK(jobs::parser().parse("").root().jobs().empty());
}

TEST_CASE("visit chooses as overloading does, among members, unions and auto") {
    const shapes::Ast ast =
        shapes::parser().parse("let a = 1; pass; def [] as {+} def f as {1 2} const b = 2;");
    std::string seen;
    for (const shapes::Statement statement : ast.root().as<shapes::Unit>()->statement()) {
        seen += statement.visit(
            [](const shapes::Definition&) { return "definition "; },
            [](const shapes::Let& let) { return std::string(let.name().text()) + ' '; },
            [](const shapes::PlainStatement&) { return "plain "; },
            [](const shapes::Error&) { return "error "; });
        if (const auto block = statement.as<shapes::DefBlock>()) {
            seen += block->head().visit([](const Token&) { return "token "; },
                                        [](const auto&) { return "other "; });
            seen += std::to_string(
                        block->list().visit([](const auto& list) { return list.items().size(); })) +
                    ' ';
        }
    }
    CHECK(seen == "a plain definition other 1 definition token 2 b ");
}

TEST_CASE("a name that C++ or the class has taken gets an underscore") {
    shapes::parser().parse("words a b c d e \\").walk([](const shapes::Words& words) {
        CHECK(words.text() == "words a b c d e \\");
        CHECK(words.class_().text() == "a");
        CHECK(words.text_().text() == "b");
        CHECK(words.assert_().text() == "c");
        CHECK(words.Let_().text() == "d");
        CHECK(words.kind().text() == "e");
    });
}

TEST_CASE("with several start symbols, the root is a union of them") {
    CHECK(shapes::parser()
              .parse("[1]", {.start = "atom"})
              .root()
              .as<shapes::Array>()
              ->atom()
              .size() == 1);
}

TEST_CASE("a walk meets the nodes of its types in order, and can skip children") {
    const jobs::Ast ast = jobs::parser().parse("job a { wait 1 + 2; job b { run x; } run y; }");
    std::string seen;
    ast.walk([&](const jobs::Run& run) { seen += run.command().text(); },
             [&](const jobs::Expr& e) { seen.append("(").append(e.text()).append(")"); },
             [&](const jobs::Job& job) { return job.name().text() != "b"; });
    CHECK(seen == "(1 + 2)(1)(2)y");

    seen.clear();
    ast.walk([&](const AstUnion<Token, jobs::Expr, jobs::Run>& any) {
        seen += any.visit([](const jobs::Binary&) { return "B"; },
                          [](const jobs::Number&) { return "N"; },
                          [](const jobs::Run&) { return "R"; }, [](const Token&) { return ""; });
    });
    CHECK(seen == "BNNRR");

    seen.clear();
    walk(ast.root().jobs()[0].steps()[1], [&](const Token& token) { seen += token.text(); });
    CHECK(seen == "jobb{runx;}");
}

// The library's `walk` is found by its arguments, and must not take these calls.
int walk(const jobs::Step& /*step*/, int depth = 1) {
    return depth;
}

TEST_CASE("a user's own function may be called walk") {
    const jobs::Job job = jobs::parser().parse("job a {}").root().jobs()[0];
    CHECK(walk(job) + walk(job, 2) == 3);
}

TEST_CASE("a plain node leads back to its class, in its own tree only") {
    const jobs::Ast ast = jobs::parser().parse("job a { run x; }");
    const Tree::Node run = ast.tree().at(12).parent();
    CHECK(run.symbol() == "run");
    CHECK(run.label() == "steps");
    CHECK(as<jobs::Step>(run) == ast.root().jobs()[0].steps()[0]);
    CHECK(!as<jobs::Expr>(run));
    CHECK(!as<shapes::Statement>(run));
    CHECK(!as<jobs::File>(jobs_tables_spec().build_tree().parse("").root()));
}

TEST_CASE("deep nesting needs no recursion") {
    constexpr std::size_t depth = 50'000;
    std::size_t arrays = 0;
    shapes::parser()
        .parse(std::string(depth, '[') + std::string(depth, ']'), {.start = "atom"})
        .walk([&](const shapes::Array&) { ++arrays; });
    CHECK(arrays == depth);
}

TEST_CASE("what is taken from a temporary Ast keeps it alive") {
    const auto parse = [] {
        return jobs::parser().parse(std::string("# the first of the jobs\njob a { run x; }"));
    };
    const jobs::File root = parse().root();
    const Range<jobs::Step> steps = parse().root().jobs()[0].steps();
    const Comments comments = parse().root().jobs()[0].comments();
    const Token name = parse().tree().root()[0][1];
    jobs::parser().parse(std::string("# some other text, as long\njob b { run y; }"));
    CHECK(root.jobs()[0].name().text() == "a");
    CHECK(steps[0].text() == "run x;");
    CHECK(joined(comments) == "# the first of the jobs|");
    CHECK(name.text() == "a");
}

TEST_CASE(
    "a node has the comments on the lines just before it, and the one that ends its last line") {
    using Lines = std::vector<std::string>;
    CHECK(comments_of_statements("// far\n\n// one\n  /* two */\npass; // after\n// next\npass;") ==
          Lines{"// one|/* two */|// after", "// next|"});
    CHECK(comments_of_statements("// far\n\npass; pass; /* a */ // b\npass; /* c */ pass;") ==
          Lines{"", "// b", "", ""});
    CHECK(comments_of_statements("pass; /* a\nb */ /* c */\n/* d */ pass;") ==
          Lines{"/* a\nb */", "/* d */|"});
    CHECK(comments_of_statements(
              "\xEF\xBB\xBF// one\r\n\t// two\r\npass;\t// after\r\n\r\npass; // last") ==
          Lines{"// one|// two|// after", "// last"});
}

TEST_CASE("a comment that is matched in pieces, in a lexer state of its own, is one comment") {
    CHECK(joined(shapes::parser().parse("(* a (* b *) * c *)(* d *) pass;").comments()) ==
          "(* a (* b *) * c *)|(* d *)|");
}

TEST_CASE("only the pieces between a switch of state and the switch back make one comment") {
    const auto comments_of = [](const std::string& text) {
        Spec g = test::spec_of(R"(
            %state code inclusive  %state long exclusive  %state old exclusive
            t_ignore = ' \n'  t_ignore_OPEN = '<[?]' -> begin(code)  t_ignore_LINE = '#.*'
            t_long = '/[*]' -> push(long), more
            t_long_text = '[^*]+' -> more
            t_long_ignore_end = '[*]/' -> pop
            t_ignore_old = '[{]' -> push(old)
            t_old_ignore_text = '[^}]+'
            t_old_ignore_end = '[}]' -> pop
        )");
        g.rule("s : 'x'", [](const Comments& comments) { return joined(comments); });
        return g.build<std::string>().parse(text);
    };
    CHECK(comments_of("/* licence */\n\n{ doc }\nx") == "{ doc }|");
    CHECK(comments_of("<?\n# licence\n\n{ doc }\n/* more */\nx") == "{ doc }|/* more */|");
}

TEST_CASE("a separator may stand before the trailing comment, and a line break token after it") {
    std::string seen;
    const auto note = [&](const AstView& node) { seen.append(node.trailing_comment()->text()); };
    shapes::parser().parse("print 1, // one\n 2; // two").walk([&](const shapes::Atom& atom) {
        note(atom);
    });
    hcl::parser()
        .parse("# about a\na = 1 # three\n")
        .walk([&](const hcl::Body& body) { note(body); },
              [&](const hcl::Attribute& attribute) {
                  CHECK(joined(attribute.comments()) == "# about a|");
              });
    CHECK(seen == "// one// two# three");
}

TEST_CASE("after a repair every required child is there, and the nodes with an edit tell") {
    const auto repaired = [](const std::string& input) {
        const jobs::Ast ast = jobs::parser().try_parse(input, {.repair = true}).value();
        std::string marks = ast.root().is_repaired() ? "file " : "";
        ast.walk([&](const jobs::Step& step) { marks += step.is_repaired() ? 'R' : '-'; });
        return marks;
    };
    CHECK(repaired("job a { run x; run y; }") == "---");
    CHECK(repaired("job a { run x run y;run z; }") == "file RR--");
    CHECK(repaired("job a { run x; run y 1; } job b {}") == "file R-R-");
    CHECK(repaired("job a { run x; ; run y; }") == "file R--");
    CHECK(repaired("job a { run $ x; } job b {}") == "file RR-");
    CHECK(repaired("job a {} }") == "file -");

    const jobs::Ast ast = jobs::parser().try_parse("job { }", {.repair = true}).value();
    CHECK(ast.root().jobs()[0].name().is_invented());
}

TEST_CASE("a Spec in C++ has a typed tree too, and an ambiguity that is left in it is an error") {
    const sums::Ast ast = sums::parser().parse("1 + zero 2");
    CHECK(ast.root().as<sums::Plus>()->right().text() == "2");

    const auto ambiguous = sums::parser().try_parse("1 + 2 + 3");
    CHECK(places_of(ambiguous.diagnostics()) == "1:1 ambiguous");
    CHECK(!ambiguous.has_value());
    for (const std::size_t choice : {0U, 1U}) {
        const sums::Ast chosen = sums::parser().parse(
            "1 + 2 + 3", {.choose = [&](const Tree::Node&) { return choice; }});
        CHECK(chosen.root().as<sums::Plus>()->left().text() == (choice == 0 ? "1 + 2" : "1"));
    }
}

TEST_CASE("an alternative with error is the member Error") {
    const shapes::Ast ast = shapes::parser().try_parse("pass; let 1 2; pass;").value();
    const Range<shapes::Statement> all = ast.root().as<shapes::Unit>()->statement();
    REQUIRE(all.size() == 3);
    CHECK(all[1].as<shapes::Error>()->error().text() == "let 1 2");
    CHECK(all[1].is_repaired());
    CHECK(!all[2].is_repaired());
}

TEST_CASE("build takes a Spec with callbacks, and refuses one whose tree has other classes") {
    Spec spec = jobs_tables_spec();
    spec.callback("t_NAME", [](Lexeme& word) {
        if (word.text() == "please") word.discard();
    });
    CHECK(jobs::build(spec).parse("job please a {}").root().jobs()[0].name().text() == "a");
    CHECK(jobs::build(spec).origin() == Origin::linked);

    spec.rule("step : 'skip' ';' -> skip");
    check_says(errors_of([&] { jobs::build(spec); }), "generate them again");
    check_says(errors_of([&] { jobs::build(jobs_tables_spec(), {.trivia = true}); }), "trivia");
    check_says(errors_of([&] { jobs::build(jobs_tables_spec(), {.raw_tree = true}); }), "raw_tree");
}

TEST_CASE("a stream gives the same typed tree") {
    Stream<jobs::Ast> stream = jobs::parser().stream("jobs");
    for (const char byte : std::string("# first\njob a { run x; }")) stream.write({&byte, 1});
    const jobs::Job job = stream.finish().value().root().jobs()[0];
    CHECK(joined(job.comments()) == "# first|");
    CHECK(job.steps()[0].text() == "run x;");
}

TEST_CASE("SQL and HCL are read through their classes") {
    std::string seen;
    sqlite::parser()
        .parse("create table t (a int, b); select a + 1 from t where b;")
        .walk(
            [&](const sqlite::CreateTable& table) {
                for (const sqlite::Column column : table.columns()) seen += column.name().text();
            },
            [&](const sqlite::Query& query) { seen += query.where()->expression().text(); });
    hcl::parser()
        .parse("resource \"x\" y {\n  count = 1 + 2\n}\n")
        .walk([&](const hcl::Block& block) { seen += block.labels()[1].text(); },
              [&](const hcl::Binary& sum) { seen += sum.right().text(); });
    CHECK(seen == "abby2");
}

}  // namespace
}  // namespace plyx::test
