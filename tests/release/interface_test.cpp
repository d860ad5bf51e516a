// Uses every public name of release 0.1, as a program of that time would. A later release may add
// to this file, and must not need to change it.
#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <plyx/report.hpp>
#include <sstream>

namespace {

using namespace plyx;
using Strings = std::vector<std::string>;

Spec words() {
    Spec g;
    g.flags("ascii");
    g.match(Match::ordered);
    g.state("loud", inclusive);
    g.state("raw", exclusive);
    g.ignore(" \n");
    g.literals("+");
    g.tokens("MARK END");
    g.token("WORD", "[a-z]+").keywords({{"if", "IF"}}, match_case).keywords_nocase({{"or", "OR"}});
    g.token("UPPER", "[A-Z]+").keywords({{"no", "NO"}}, ignore_case).emit();
    g.token<int>("NUMBER", R"(\d+)");
    g.token("BANG", "!").type("MARK").begin("loud");
    g.token("OPEN", "<").push("raw").discard();
    g.token("CLOSE", ">").in("raw").pop().discard();
    g.token("PAIR", "(?P<first>:)(.)", [](Lexeme& t) {
        CHECK((t.text() == ":x" && t.group("first") == ":" && t.group(2) == "x"));
        CHECK((t.span() == Span{0, 2} && t.position() == Position{1, 1} && t.rest() == "y"));
        CHECK((t.state() == "INITIAL" && t.type() == "PAIR"));
        t.resize(3);
        t.insert("MARK");
        t.begin("loud");
        t.push("raw");
        t.pop();
    });
    g.on_error([](Lexeme& t) { t.fail("no"); });
    g.on_error("raw", [](Lexeme& t) { t.discard(); });
    g.on_eof([](Lexeme& t) { t.type("END"); });
    g.on_eof("raw", [](Lexeme&) {});
    return g;
}

Strings symbols_of(TokenRange tokens) {
    Strings symbols;
    for (TokenRange::Iterator it = tokens.begin(); it != tokens.end(); ++it)
        symbols.push_back(it->symbol());
    return symbols;
}

TEST_CASE("lexers") {
    const Lexer lexer = words().build_lexer();
    CHECK(symbols_of(lexer.tokenize("if <?> NO +")) == Strings{"IF", "NO", "'+'", "END"});
    CHECK(symbols_of(lexer.tokenize(":xy")) == Strings{"MARK", "PAIR", "END"});
    CHECK((lexer.origin() == Origin::built && lexer.warnings().empty()));

    TokenRange range = lexer.try_tokenize("?\n 12");
    const Token token = *range.begin();
    CHECK((token.id() == lexer.id("NUMBER") && token.text() == "12" && token.value<int>() == 12));
    CHECK((token.offset() == 3 && token.span().size() == 2 &&
           token.span().begin + 2 == token.span().end));
    CHECK((token.line() == token.position().line && token.column() == token.position().column));
    CHECK((std::ostringstream() << token).str() == "LexToken(NUMBER,'12',2,3)");
    CHECK(range.diagnostics().size() == 1);
    CHECK(Token().text().empty());

    Spec g;
    g.compat("ply");
    g.match(Match::ply);
    g.match(Match::longest);
    g.indent();
    g.token("A", "a b");
    CHECK(symbols_of(g.build_lexer().tokenize("ab")) == Strings{"A", "NEWLINE"});
}

Spec sums() {
    Spec g;
    g.state("other", inclusive);
    g.token<int>("N", R"(\d+)");
    g.display("N", "a number");
    g.nonassoc("'<'");
    g.left("'+'");
    g.right("'^'");
    g.precedence("'-'");
    g.start("e list");
    g.keep("list");
    g.expect(0);
    g.algorithm(Algorithm::ielr);
    g.rule("e : N | e '<' e");
    g.action<int>("e : e '<' e", [](int a, int b) { return a < b; });
    g.rule<int>("e : e '+' e", [](Located<int> a, int b, Span whole, Context<int> calls) {
        CHECK(a.span.begin == whole.begin);
        ++*calls.operator->();
        return a.value + b + *calls - *calls;
    });
    g.rule("e : e '^' e", [](Production& p) {
        CHECK((p.size() == 3 && p.symbol() == "e" && p.span().end == p[3].span().end));
        const Production::Item caret = p[2];
        CHECK((caret.is_token() && caret.symbol() == "'^'" && caret.text() == "^"));
        return p[1].take<int>() ^ p[3].take<int>();
    });
    g.rule("e : '-' e", [](Skip, int value, Control& c) {
        if (!c.has_lookahead()) c.errok();
        c.begin("INITIAL");
        c.push("other");
        c.pop();
        if (value == 0) c.fail("zero");
        if (value == 1) c.fail({0, 1}, "one");
        return -value;
    });
    g.rule("list : (N ':' N)* % ',' ['!']",
           [](const std::vector<std::tuple<int, int>>& all, std::optional<Skip>) {
               return static_cast<int>(all.size());
           });
    return g;
}

TEST_CASE("parsers with actions") {
    const Parser<int> parser = sums().build<int>(
        {.tables = nullptr,
         .cache = false,
         .cache_dir = "",
         .raw_tree = false,
         .limits =
             BuildLimits{.pattern_size = 99, .dfa_states = 99, .lr_states = 99, .expansions = 99},
         .cancel = Cancel()});
    int calls = 0;
    std::vector<Step> steps;
    const Options options{
        .env = &calls, .start = "e", .max_errors = 9, .trace = [&](const Step& step) {
            steps.push_back(step);
        }};
    CHECK(parser.parse(Input("1+2^-3"), options) == 1 + (2 ^ -3));
    CHECK((calls == 1 && steps[0].kind == Step::Kind::shift && steps[0].symbol == "N"));
    CHECK((steps[0].state == 0 && steps[0].span.end == 1 &&
           parser.rules()[steps[1].rule].lhs == "e"));
    CHECK((steps[1].kind == Step::Kind::reduce && steps.back().kind == Step::Kind::accept));
    CHECK(Step::Kind::error != Step::Kind::discard);
    CHECK(parser.parse("1:2,3:4", {.start = "list"}) == 2);
    CHECK_THROWS_AS(parser.parse("1", {.cancel = [] { return true; }}), Cancelled);
    CHECK_THROWS_AS(parser.parse("-0"), ParseError);
    CHECK_THROWS_AS(sums().build<double>(), GrammarError);
    CHECK((Input("a").text() == "a" && Input("a").name() == "<input>"));

    PushParser<int> push = parser.start("1+2");
    CHECK((push.feed("N", {0, 1}, 5) && push.feed("'+'", {1, 2}) && push.expected().size() == 2));
    CHECK(push.feed(Token("N", "1+2", {2, 3})));
    push.fail({0, 1}, "mine");
    const Result<int> pushed = push.finish();
    CHECK((!pushed.ok() && pushed.has_value() && pushed.value() == 7));
    CHECK(parser.parse_tokens("4", parser.lexer().tokenize("4")) == 4);
    CHECK(parser.try_parse_tokens("", std::vector<Token>()).incomplete());
}

TEST_CASE("sources and diagnostics") {
    std::istringstream in("1+");
    const Source source = Source::read(in, "in");
    CHECK((source.name() == "in" && source.text() == "1+" && source.text({1, 2}) == "+"));
    CHECK((source.position(1).column == 2 && source.error({0, 1}, "mine").message == "mine"));
    const Diagnostic error = sums().build<int>().try_parse(source).diagnostics()[0];
    CHECK((error.severity == Severity::error && error.code == "syntax" && error.file == "in"));
    CHECK((error.line == 1 && error.column == 3 && error.span == error.highlight));
    CHECK((error.excerpt == "1+" && error.notes.empty() && error.found == "$end"));
    CHECK(error.expected == Strings{"N", "'-'"});
    CHECK((std::ostringstream() << error).str() == error.render(false));
    CHECK(Error({error}).diagnostics().size() == 1);
    CHECK_THROWS_AS(Source::read("no such file"), FileError);
    CHECK_THROWS_AS(Spec::load("no such file"), FileError);
}

Spec ambiguous(Algorithm algorithm) {
    Spec g = Spec::load(Source("e.plyx", "e : e '+' e | 'n'"));
    g.algorithm(algorithm);
    return g;
}

TEST_CASE("trees") {
    const Parser<Tree> parser = ambiguous(Algorithm::glr).build_tree();
    const Tree both = parser.parse("n+n+n");
    CHECK((both.readings() == 2 && both.root().is_ambiguous() && both.source().text() == "n+n+n"));
    const Tree tree =
        parser
            .try_parse("n+n+", {.repair = true,
                                .max_repair_steps = 999,
                                .choose = [](Tree::Node) { return std::optional<std::size_t>(0); },
                                .max_glr_steps = 999})
            .value();
    const Tree::Node root = tree.root();
    const Tree::Children children = root.children();
    CHECK((root.symbol() == "e" && root.size() == 3 && !root.is_error() && root[1].is_token()));
    CHECK((children.size() == 3 && !children.empty() && *children.begin() == children[0]));
    CHECK((std::next(children.begin(), 3) == children.end() && root.position().line == 1));
    CHECK((root.text() == "n+n+" && root.span().begin == 0));
    int invented = 0;
    int left = 0;
    tree.walk([&](Tree::Node node) { invented += node.is_invented() ? 1 : 0; });
    root.walk([](Tree::Node) { return false; }, [&](Tree::Node) { ++left; });
    CHECK((invented == 1 && left == 1));
    std::ostringstream out;
    for (const auto format : {Tree::Format::text, Tree::Format::json, Tree::Format::dot})
        tree.print(out, format, 9);
    CHECK(out.str().starts_with((std::ostringstream() << tree).str()));
}

TEST_CASE("reflection and reports") {
    const ParserBase parser = ambiguous(Algorithm::lalr).build_tree();
    CHECK((parser.warnings()[0].severity == Severity::warning && parser.origin() != Origin::cache));
    CHECK((Tables("x").bytes() == "x" && parser.origin() != Origin::linked));
    const SymbolInfo symbol = parser.symbols()[0];
    CHECK((symbol.name == "$end" && symbol.is_terminal));
    const Conflict conflict = parser.conflicts()[0];
    CHECK((conflict.kind == Conflict::Kind::shift_reduce && conflict.token == "'+'"));
    CHECK(conflict.kind != Conflict::Kind::reduce_reduce);
    const RuleInfo rule = parser.rules()[conflict.rules[0]];
    CHECK((rule.rhs.size() == 3 && rule.text == "e : e '+' e" && rule.file == "e.plyx" &&
           rule.line == 1));
    const StateInfo state = parser.states()[conflict.state];
    const StateInfo::Item item = state.items[0];
    CHECK((item.rule == conflict.rules[0] && item.dot > 0));
    using Kind = StateInfo::Move::Kind;
    const StateInfo::Move move = state.moves[0];
    CHECK((move.kind == Kind::shift && move.symbol == "'+'" && move.target != 0));
    CHECK(std::vector{Kind::reduce, Kind::go_to} != std::vector{Kind::error});

    const Explanation why = explain_conflicts(parser, ExampleOptions{.max_steps = 9999})[0];
    using enum Explanation::Cause;
    CHECK((why.cause == missing_precedence && why.ambiguous && why.conflict.token == "'+'" &&
           !why.notes.empty()));
    for (const auto other :
         {dangling_else, only_in_lalr, two_empty_rules, ambiguity, lookahead, unknown})
        CHECK(why.cause != other);
    const Derivation& derivation = why.derivations[0];
    const Derivation::Node top = derivation.nodes[0];
    CHECK((top.symbol == "e" && top.depth == 0 && top.rule && !top.is_empty && !top.is_leaf()));
    CHECK(derivation.leaves() == why.derivations[1].leaves());
    CHECK(!conflict_examples(parser).empty());
    for (const auto format : {ReportFormat::html, ReportFormat::text, ReportFormat::dot})
        CHECK(!report(ambiguous(Algorithm::lalr), format, BuildOptions{}, {}).empty());
}

}  // namespace
