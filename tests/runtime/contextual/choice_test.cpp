// `%contextual`, `%reserved` and `Lexeme::expects`.
#include <sstream>

#include "common/language.hpp"

namespace plyx::test {
namespace {

Spec contextual(const std::string& grammar) {
    return spec_of("%contextual\nt_ignore = ' '\n" + grammar);
}

// The tree, then the places of the errors.
std::string parsed(const Spec& spec, const std::string& input, const Options& options = {}) {
    const auto result = spec.build_tree().try_parse(input, options);
    return (result.has_value() ? shape_of(result.value()) : "") +
           (result.ok() ? "" : " !" + places_of(result.diagnostics()));
}

const std::string generics = R"(
    t_NAME = '[A-Za-z]+'  t_INT = '[0-9]+'
    %left '>>'
    let : 'let' NAME ':' type '=' expr ';'
    type : NAME ['<' type+ % ',' '>']
    expr : expr '>>' expr | INT
)";

const std::string query = R"(
    %match longest
    %reserved 'from'
    t_NAME = '[a-z]+'
    query : 'pick' NAME 'from' NAME
)";

TEST_CASE("two closing brackets are a shift only where one can come") {
    for (const char* algorithm : {"lalr", "ielr", "glr"}) {
        const Spec g = contextual(generics + "%algorithm " + algorithm);
        CHECK(parsed(g, "let a : Box<Box<T>> = 8 >> 1;") ==
              "(let let a : (type Box < (type Box < T >) >) = (expr 8 >> 1) ;)");
        CHECK(parsed(g, "let a : T = 8 > > 1;") == " !1:15 syntax");
    }
}

TEST_CASE("a token rule may cut a word, and a quoted terminal never does") {
    const Spec pins = contextual(
        "t_BANK = '[ab]'  t_NAME = '[a-z]+'  t_INT = '[0-9]+'\npin : 'pin' NAME [BANK INT] ';'");
    CHECK(parsed(pins, "pin button b8;") == "(pin pin button b 8 ;)");
    CHECK(parsed(contextual(query), "pick a fromt") == " !1:8 syntax");
    check_says(errors_of([] { contextual("s : 'if' 'é'").build_tree().parse("ifé"); }),
               "'if' does not match the start of a longer word");
}

TEST_CASE("a keyword cuts no word that the rules for names would make") {
    const std::string rule = "\ns : ID 'in' ID | '-'";
    for (const char* name : {"[a-z$]+", "[a-z]+(?:[$][a-z]+)*", "[^ ]+", "(?>[a-z$]+)"}) {
        CAPTURE(name);
        const Spec g = contextual("t_ID = '" + std::string(name) + "'" + rule);
        CHECK(parsed(g, "a in b$c") == "(s a in b$c)");
        check_says(g.build_tree().try_parse("a in$b").diagnostics(), "unexpected ID 'in$b'");
    }
    const Spec hyphens = contextual("t_ID = '[a-z]+(?:-[a-z]+)*'\ns : 'in' '-' (ID | '1')");
    CHECK(parsed(hyphens, "in-b") == " !1:1 syntax");
    CHECK(parsed(hyphens, "in-1") == "(s in - 1)");
}

TEST_CASE("a rule that is wider than names does not glue a keyword to punctuation") {
    const std::string rule = "\n%match longest\ns : 'default' ':' NAME ['=' VALUE]";
    for (const char* value : {"[a-z:/.]+", "[^ ]+", "[^;]+"}) {
        CAPTURE(value);
        const std::string tokens = "t_NAME = '[a-z]+'\nt_VALUE = '" + std::string(value) + "'\n";
        CHECK(parsed(contextual(tokens + rule), "default:x") == "(s default : x)");
    }
    CHECK(parsed(contextual("t_NAME = '[A-Z]'\nt_VALUE = '[^ ]+'" + rule), "default:X") ==
          "(s default : X)");
}

TEST_CASE("if the rest of a token that was split does not fit, the error names all of it") {
    for (const char* number : {"[0-9]*[.][0-9]+", "[0-9]+[.][0-9]+"}) {
        CAPTURE(number);
        const Spec g = contextual("t_INT = '[0-9]+'\nt_FLOAT = '" + std::string(number) +
                                  "'\ns : 'at' INT | 'by' FLOAT");
        const std::vector<Diagnostic> errors = g.build_tree().try_parse("at 1.5").diagnostics();
        CHECK(places_of(errors) == "1:4 syntax");
        check_says(errors, "unexpected FLOAT '1.5', expected INT");
    }
    const Spec tuples =
        contextual("t_INT = '[0-9]+'\nt_FLOAT = '[0-9]+[.][0-9]+'\ns : 'x' ('.' INT)* | FLOAT");
    CHECK(parsed(tuples, "x.0.1") == "(s x . 0 . 1)");
    CHECK(parsed(tuples, "x.0.1 2") == " !1:7 syntax");
}

const std::string templates = R"(
    t_NAME = '[a-z]+'
    t_HEAD = r'`[^`$]*\$\{'
    t_TAIL = r'\}[^`]*`'
    s : item*
    item : NAME | '{' item* '}' | HEAD NAME TAIL
)";

TEST_CASE("a brace closes a block or goes on with a template, and a stray one is only a brace") {
    const Spec g = contextual(templates);
    CHECK(parsed(g, "{ a } `x${b} y}`") == "(s (item { a }) (item `x${ b } y}`))");
    CHECK(tokens_of(g.build_lexer(), "} a `") == "TAIL:} a `");
    const std::vector<Diagnostic> errors = g.build_tree().try_parse("a } b `x${c}`").diagnostics();
    CHECK(places_of(errors) == "1:3 syntax");
    check_says(errors, "unexpected '}'");
}

TEST_CASE("a stream does not wait for the end of a token that cannot come") {
    std::string text;
    for (int i = 0; i < 100; ++i) text += "{ a } ";
    std::istringstream in(text);
    CHECK_NOTHROW(contextual(templates).build().parse_stream(in, "input", {.max_token_size = 32}));
}

TEST_CASE("a slash is a division or a regex") {
    const Spec g = contextual(R"(
        t_NAME = '[a-z]'  t_REGEX = '/[^/]+/'
        s : [NAME '='] e
        e : e '/' atom | atom
        atom : NAME | REGEX)");
    CHECK(parsed(g, "a / b / c") == "(e a / b / c)");
    CHECK(parsed(g, "x = /b/ / c") == "(s x = (e /b/ / c))");
}

TEST_CASE("a keyword is a name where only a name can come, unless it is reserved") {
    CHECK(parsed(contextual(query), "pick pick from t") == "(query pick pick from t)");
    CHECK(parsed(contextual(query), "pick from from t") == " !1:6 syntax");
    const Spec g = contextual(
        "%reserved TO\nt_NAME = '[a-z]+' -> keywords(GO='go', TO='to')\ns : GO NAME TO NAME");
    CHECK(parsed(g, "go go to go") == "(s go go to go)");
    CHECK(parsed(g, "go to to a") == " !1:4 syntax");
    CHECK(tokens_of(g.build_lexer(), "go go") == "GO:go GO:go");
}

TEST_CASE("a line break is dropped wherever none can come") {
    const Spec g = contextual(R"(
        t_NL = '\n'  t_ignore_NL = '\n'  t_N = '[0-9]'
        s : (e NL)+
        e : e '+' atom | atom
        atom : N | '(' e ')')");
    CHECK(parsed(g, "\n1 +\n(2\n+ 3\n)\n\n4\n") == "(s (e 1 + (atom ( (e 2 + 3) ))) \n 4 \n)");
}

TEST_CASE("the choice is exact where LALR merges lookaheads, and no action runs for a loser") {
    Spec g = contextual("t_A = 'x'  t_B = 'x'");
    g.rule("s : '<' e A | '>' e B | '<' f '.'");
    g.rule("e : 'n'", [](Context<std::string> log) { *log += "e"; });
    g.rule("f : 'n'", [](Context<std::string> log) { *log += "f"; });
    std::string log;
    CHECK(g.build().try_parse("> n x", {.env = &log}).ok());
    CHECK(g.build().try_parse("< n x", {.env = &log}).ok());
    CHECK(log == "ee");
}

TEST_CASE("only the callback of the chosen rule runs") {
    std::string log;
    Spec g = contextual("%match ordered\ns : B A B");
    g.token("NOTE", "x!", [&](Lexeme& t) {
        log += 'n';
        t.discard();
    });
    g.token("A", "x", [&](Lexeme&) { log += 'a'; });
    g.token("B", "x", [&](Lexeme&) { log += 'b'; });
    CHECK(parsed(g, "x x! x x") == "(s x x x)");
    CHECK(log == "bnab");
}

TEST_CASE("a callback can ask the parser, with or without %contextual") {
    for (const char* head : {"", "%contextual", "%algorithm glr"}) {
        Spec g = spec_of(head + std::string("\n%tokens SIGN\ne : e MINUS t | t\nt : SIGN t | '1'"));
        g.token("MINUS", "-", [](Lexeme& t) {
            if (t.expects("SIGN")) t.type("SIGN");
        });
        CHECK(parsed(g, "-1--1") == "(e (t - 1) - (t - 1))");
        CHECK(parsed(g, "1-1", {.repair = true}) == "(e 1 - 1)");
        CHECK(tokens_of(g.build_lexer(), "1-") == "'1':1 SIGN:-");
    }
}

TEST_CASE("the tokens of %indent come before a line's first token is chosen") {
    Spec g = contextual(R"(
        %indent
        %keep line
        t_NAME = '[a-z]+'
        s : line+
        line : 'if' NAME NEWLINE INDENT (NAME NEWLINE)+ DEDENT)");
    const std::string text = "if if\n  if\nif a\n  b\n";
    const std::string tree = parsed(g, text);
    CHECK(tree == "(s (line if if \n  if \n ) (line if a \n  b \n ))");
    g.callback("t_NAME", [](Lexeme&) {});
    CHECK(parsed(g, text) == tree);
}

TEST_CASE("while a recovery drops tokens, all rules compete") {
    const Spec g = contextual("t_NAME = '[a-z]+'\ns : (NAME '>>' NAME '>' | error '>')+");
    std::string dropped;
    const auto note_drops = [&](const Step& step) {
        if (step.kind == Step::Kind::discard) dropped += step.symbol;
    };
    CHECK(parsed(g, "a b c >> > d >> e >>>", {.trace = note_drops})
              .ends_with("!1:3 syntax, 1:20 syntax"));
    CHECK(dropped.starts_with("NAMENAME'>>'"));
}

TEST_CASE("a token is chosen in the lexer state that it was read in") {
    Spec g = contextual("%state raw exclusive\nt_NAME = '[a-z]+'\nt_raw_REST = '.+'");
    g.rule("s : '.' 'go' | '.' head NAME REST");
    g.rule("head : ':' | ':' ':'", [](Control control) { control.begin("raw"); });
    CHECK(g.build().try_parse(". :go on ").ok());
}

TEST_CASE("the end of the input in a lexer state inserts a terminal, or is no error") {
    const std::string states = R"(
        %state code exclusive  %state note exclusive
        t_ANY_OPEN = '<' -> push(code)  t_code_CLOSE = '>' -> pop
        t_ANY_ignore_NOTE = '#' -> push(note)  t_note_ignore_TEXT = '[a-z]+'
        s : OPEN s* CLOSE
    )";
    CHECK(parsed(spec_of(states), "<<").starts_with(" !1:2 unclosed"));
    CHECK(parsed(spec_of(states + "%eof code -> insert(CLOSE)"), "<<") == "(s < (s < ) )");
    CHECK(parsed(spec_of(states + "%eof note -> allow"), "<>#a") == "(s < >)");
    CHECK(tokens_of(states + "%eof note -> allow", "<#a") == "OPEN:< !1:1 unclosed");
    CHECK(tokens_of(states + "%eof ANY -> insert(CLOSE)", "<") == "OPEN:< CLOSE: CLOSE:");

    const Spec lines = contextual("%eof -> insert(NL)\nt_NL = '\\n'\ns : ('a' NL)+");
    CHECK(parsed(lines, "a\na") == "(s a \n a )");
    CHECK(parsed(lines, "a\n") == "(s a \n)");
}

}  // namespace
}  // namespace plyx::test
