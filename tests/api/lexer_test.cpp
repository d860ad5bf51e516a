// Which rule wins, and what the lexer says of bad rules and bad input.
#include <sstream>

#include "common/language.hpp"

namespace plyx::test {
namespace {

std::vector<Diagnostic> lexer_warnings(std::string plyx_file) {
    return spec_of(std::move(plyx_file)).build_lexer().warnings();
}

TEST_CASE("each mode of matching has its order") {
    const std::string rules = "t_SHORT = 'a'\nt_CALLED = 'a[b]' -> emit\nt_LONG = '(?:abc)'\n";
    CHECK(tokens_of(rules + "t_ignore = 'bc'", "abc") == "CALLED:ab");
    CHECK(tokens_of(rules + "t_ignore = 'bc'\n%match ordered", "abc") == "SHORT:a");
    CHECK(tokens_of(rules + "%match longest", "abc") == "LONG:abc");
    CHECK(tokens_of("t_B = 'a.'\nt_A = '.b'", "ab") == "B:ab");
}

TEST_CASE("a quoted terminal wins when it is as long, and a literal comes last") {
    const std::string rules =
        "%literals '=+'\nt_ID = '[a-z]+'\nt_INC = r'\\+\\+'\nt_ignore = ' '\ns : 'if' \"==\" '='";
    CHECK(tokens_of(rules, "if iffy === +++") == "'if':if ID:iffy '==':== '=':= INC:++ '+':+");
}

TEST_CASE("a rule that backtracks keeps its rank among the others") {
    const std::string rules =
        "t_ignore = ' ('\nt_X = 'x'\nt_CALL = r'[a-z]+(?= *\\()' -> keywords(IF='if')\nt_ID = "
        "'[a-z]+'\ns : 'do'\n";
    CHECK(tokens_of(rules + "%match ordered", "f (g if(do(dog(xy(") ==
          "CALL:f ID:g IF:if 'do':do CALL:dog X:x CALL:y");
    CHECK(tokens_of(rules + "%match longest", "x(xy(xy do(") == "X:x CALL:xy ID:xy 'do':do");
}

TEST_CASE("patterns are Python's, each with its own groups") {
    CHECK(tokens_of("t_KW = 'end if'", "end if") == "KW:end if");
    CHECK(tokens_of(R"(t_N = r'(\d)+'  t_S = r'''(["']).*?\1''')", "\"it's\"7") ==
          "S:\"it's\" N:7");
    CHECK(tokens_of(R"(t_U = r'\p{Lu}+'  t_L = r'\P{Lu}+')", "ÉЯéя") == "U:ÉЯ L:éя");
    CHECK(tokens_of("%flags bytes\nt_HIGH = r'[\\x80-\\xff]'\nt_W = r'\\w+'", "a\xFF\xC3\xA9") ==
          "W:a HIGH:\xFF HIGH:\xC3 HIGH:\xA9");
}

TEST_CASE("a name gives the states, the longest first") {
    const std::string rules =
        "%state a exclusive\n%state a_b inclusive\nt_GO = '>' -> push(a)\nt_a_GO = '>' -> "
        "begin(a_b)\n"
        "t_a_b_X = 'x'\nt_ANY_Y = 'y'\nt_a_b_END = '<' -> pop, type(GO)\nt_a_ignore = ' '\nt_Z = "
        "'z' -> discard";
    CHECK(tokens_of(rules, "y> y>xyz<x") == "Y:y GO:> Y:y GO:> X:x Y:y GO:< !1:10 illegal");
    Spec g;
    g.state("a", exclusive);
    g.token("a_X", "x").in("INITIAL");
    CHECK(tokens_of(g.build_lexer(), "x") == "a_X:x");
}

TEST_CASE("each run starts afresh, and must not end in a pushed state") {
    const Lexer lexer =
        spec_of("%state s exclusive\nt_ignore = '\\n'\nt_Q = 'q' -> push(s)\nt_s_X = 'x'")
            .build_lexer();
    CHECK(tokens_of(lexer, "\nqx") == "Q:q X:x !2:1 unclosed");
    CHECK(tokens_of(lexer, "x") == " !1:1 illegal");
}

TEST_CASE("a token prints as PLY's does, and knows its line and column") {
    const std::string input = std::string(5000, '\n') + "é it's";
    std::vector<Token> tokens;
    for (const Token& token :
         spec_of("t_ignore = ' \\n'\nt_W = r'\\S+'").build_lexer().tokenize(input))
        tokens.push_back(token);
    std::ostringstream out;
    out << tokens.at(1);
    CHECK(out.str() == "LexToken(W,\"it's\",5001,5003)");
    CHECK(tokens[1].column() == 3);
}

TEST_CASE("a callback reads groups, and reshapes its token") {
    Spec g;
    g.tokens("MARK OTHER");
    g.ignore(" ");
    g.token("COUNTED", R"((?P<size>\d)(x)?H)", [](Lexeme& t) {
        const std::size_t size = std::stoul(std::string(t.group("size")));
        if (size > t.rest().size()) return t.fail("too short");
        if (t.group(2) == "x") t.insert("MARK");
        t.resize(t.text().size() + size);
    });
    g.token("WORD", "[a-z]+", [](Lexeme& t) {
        if (t.text() == "no") t.discard();
        if (t.text() == "other") t.type("OTHER");
        if (t.text() == "half") t.resize(2);
    });
    g.on_error([](Lexeme& t) {
        if (t.text() == "?") t.type("OTHER");
    });
    g.on_eof([](Lexeme& t) { t.insert("MARK"); });
    CHECK(tokens_of(g.build_lexer(), "3Ha b 1xH! no other half ?# 9H") ==
          "COUNTED:3Ha b MARK: COUNTED:1xH! OTHER:other WORD:ha WORD:lf OTHER:? MARK: !1:27 "
          "illegal !1:29 user");
}

TEST_CASE("a callback that never advances, or gives a wrong type, is an error") {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.token("STUCK", "s", [](Lexeme& t) { t.resize(0); });
    g.token("TEXT", "t", [](Lexeme& t) {
        t.type("N");
        return std::string("t");
    });
    const Lexer lexer = g.build_lexer();
    check_says(errors_of([&] { tokens_of(lexer, "s"); }), "keeps resizing its token to nothing");
    check_says(errors_of([&] { tokens_of(lexer, "t"); }),
               "has a value of the type int, but is made with one of the type std::string");
}

TEST_CASE("bad text is reported once, with its place") {
    const std::string rules =
        R"(t_ignore = ' \n'  t_W = r'[\w\0]+'  t_S = r'"[^"\n]*"'  t_C = r'/\*(?s:.)*?\*/'  t_OP = '[/*]')";
    CHECK(tokens_of(rules, std::string("a\0b", 3)) == std::string("W:a\0b", 5));
    CHECK(tokens_of(rules, "a ?€? b") == "W:a W:b !1:3 illegal");
    CHECK(tokens_of(rules, "é\xC3 b") == "W:é W:b !1:2 invalid-utf8");
    CHECK(tokens_of(rules, "\"a\xFF\" \nb") == "W:a W:b !1:3 invalid-utf8");
    CHECK(tokens_of(rules, "a \"b ?\nc") == "W:a W:b W:c !1:3 unclosed");
    CHECK(tokens_of(rules, "/* a") == "OP:/ OP:* W:a");
    check_says(errors_of([&] {
                   for (const Token& token : spec_of(rules).build_lexer().tokenize("?"))
                       FAIL(token.symbol());
               }),
               "illegal character '?'");
}

// In quadratic time, each of these would take hours.
TEST_CASE("failed scans are not repeated") {
    const auto count = [](const std::string& rules, const std::string& piece,
                          const std::string& lead = "") {
        std::string input = lead;
        while (input.size() < 1'000'000) input += piece;
        TokenRange tokens = spec_of(rules).build_lexer().try_tokenize(input);
        const auto total = std::distance(tokens.begin(), tokens.end());
        return std::to_string(total) + ' ' +
               places_of({tokens.diagnostics().begin(),
                          tokens.diagnostics().begin() + (lead.empty() ? 0 : 1)});
    };
    CHECK(count("t_B = 'a*b'\nt_A = 'a'", "a") == "1000000 ");
    CHECK(count(R"(t_C = r'/\*(?s:.)*?\*/'  t_OP = '[/* ]')", "/*  ") == "1000000 ");
    CHECK(count(R"(t_S = r'"(\\[0-9]{1,3}|[^"\\])*"')", "\\123", "\"") == "0 1:1 unclosed");
}

TEST_CASE("a rule that backtracks matches a long token") {
    std::string body;
    while (body.size() < 200'000) body += "some \\\" text\n";
    const Lexer lexer = spec_of(R"(t_STRING = r'(?s)(["`])(?:\\.|(?!\1).)*\1'
                                   t_HERE = r'<<(\w+)\n(?:.*\n)*?\1\b')")
                            .build_lexer();
    for (const std::string& text : {'"' + body + '"', "<<END\n" + body + "END"}) {
        TokenRange tokens = lexer.tokenize(text);
        CHECK((*tokens.begin()).text().size() == text.size());
    }
}

TEST_CASE("when Boost.Regex gives up, the error names the rule") {
    const std::string input = std::string(40, 'a') + 'c';
    TokenRange tokens = spec_of(R"(t_SLOW = r'(a*)*(?=bb)\1?c')").build_lexer().try_tokenize(input);
    CHECK(tokens.begin() == tokens.end());
    check_says(tokens.diagnostics(), "Boost.Regex gave up on the rule t_SLOW");
}

TEST_CASE("a rule that loses is a warning with the winner, a text and the cure") {
    const std::string path = "t_WORD = r'[a-zA-Z_]+'\nt_PATH = r'\\w+\\.\\w+'\n";
    CHECK(tokens_of(path, "os.path") == "WORD:os WORD:path !1:3 illegal");
    check_says(lexer_warnings(path),
               "t_PATH is cut short: t_WORD (test.plyx:1) takes 'a' of 'a.a'");
    check_says(lexer_warnings(path), "%match longest");
    CHECK(tokens_of(path + "%match longest", "os.path") == "PATH:os.path");
    check_says(lexer_warnings("%match ordered\nt_MINUS = '-'\nt_ARROW = '->'"),
               "t_ARROW can never win: t_MINUS (test.plyx:2) takes '-' of '->'");
    check_says(lexer_warnings("t_IF = 'if' -> emit\nt_ID = '[a-z]+'"), "takes 'if' of 'ifa'");
    check_says(lexer_warnings("t_IF = 'if' -> emit\nt_ID = '[a-z]+'"), "make 'if' one of the");
    check_says(lexer_warnings("t_IF = 'if'\nt_ID = '[a-z]+'"),
               "make 'if' one of the `keywords` of t_ID");
    check_says(lexer_warnings("t_ID = '[a-z]+' -> keywords(IF='IF')"),
               "the keyword 'IF' never makes IF: t_ID does not match it");
    check_says(lexer_warnings("t_ignore = ' \\n'\ns : '\\n'"),
               "can never win: the state ignores '\\n'");
    check_says(lexer_warnings("t_ignore = r'\\s'"), "it is a set, not a pattern");
}

TEST_CASE("a lexer that is right has no warnings") {
    CHECK(
        lexer_warnings(
            R"(t_IF = r'if\b' -> emit  t_NL = r'\n+' -> emit  t_FLOAT = r'\d+\.\d*'  t_INT = r'\d+'
                            t_ID = r'[a-z]\w*'  t_ignore_BLANK = r'\s+'  t_ARROW = '->'  t_MINUS = '-'  t_OTHER = '.')")
            .empty());
}

}  // namespace
}  // namespace plyx::test
