// `%flags longest` and `%nocase`.
#include "common/language.hpp"

namespace plyx::test {
namespace {

const std::string as_flex = "%flags longest\n%match longest\nt_ignore = ' '\n";

TEST_CASE("under the flag longest, the longest match within a pattern wins") {
    CHECK(tokens_of(as_flex + "t_NUM = '[0-9]+|0x[0-9a-f]+'\nt_ID = '[a-z0-9]+'", "0x1f 12 0xg") ==
          "NUM:0x1f NUM:12 ID:0xg");
    CHECK(tokens_of(as_flex + "t_X = 'a?(?:ab)?c?d|a'", "abd") == "X:abd");
    CHECK(tokens_of("%flags longest\nt_A = 'a|ab' -> emit\nt_B = 'abc|c'", "abc") == "A:ab B:c");
    CHECK(tokens_of(as_flex + R"(t_X = r'(a|b)(?:\1|\1\1)')", "aaa bb") == "X:aaa X:bb");
}

TEST_CASE("under the flag longest, a lookahead at the end counts when rules compete") {
    const std::string words = "t_ID = '[a-z]+'\nt_OTHER = '.'\n";
    CHECK(tokens_of(as_flex + words + R"(t_CALL = r'[a-z]+(?=\()')", "f(x") ==
          "CALL:f OTHER:( ID:x");
    CHECK(tokens_of(as_flex + "t_DO = 'do(?=[a-z]*=[a-z]+,)'\n" + words, "doi=a, doi=a") ==
          "DO:do ID:i OTHER:= ID:a OTHER:, ID:doi OTHER:= ID:a");
    CHECK(tokens_of(as_flex + words + "t_X = '[a-z](?=é!)|[0-9]+'", "aé!12") ==
          "X:a OTHER:é OTHER:! X:12");
    CHECK(tokens_of(as_flex + "t_X = 'a*(?=bb)'\nt_B = 'b'", "aabb") == "X:aa B:b B:b");
    CHECK(tokens_of(as_flex + "t_KEY = '[a-z]+(?= *:)' -> keywords(IF='if')\n" + words, "if :a:") ==
          "IF:if OTHER:: KEY:a OTHER::");
    CHECK(tokens_of(as_flex + words + "t_X = '[a-z]+(?![0-9])'", "ab") == "ID:ab");
}

TEST_CASE("under the flag longest, groups are those of the longest match") {
    Spec g;
    g.flags("longest");
    g.token("X", "(a|ab)(c?)(?=(d+)e)", [](Lexeme& t) {
        return std::string(t.group(0)) + ',' + std::string(t.group(1)) + ',' +
               std::string(t.group(2)) + ',' + std::string(t.group(3));
    });
    g.token("REST", "d+e");
    const Lexer lexer = g.build_lexer();
    auto tokens = lexer.tokenize("abcdde");
    CHECK((*tokens.begin()).value<std::string>() == "abc,ab,c,dd");
}

TEST_CASE("under the flag longest, a match ends only the paths that have passed a lazy repeat") {
    CHECK(tokens_of(as_flex + "t_C = '<.*?>'", "<a><b>") == "C:<a> C:<b>");
    CHECK(tokens_of(as_flex + "t_C = '<.*?>|<[a>]*!'", "<a>a!<b>") == "C:<a>a! C:<b>");
    CHECK(tokens_of(as_flex + "t_C = '<.*?>|<'  t_A = 'a'", "<a><a") == "C:<a> C:< A:a");
    const auto errors = errors_of([] { spec_of(as_flex + "t_C = r'(.)\\1.*?>'").build_lexer(); });
    check_says(errors, "no repeat can be lazy in a pattern that has a backreference");
}

TEST_CASE("%nocase makes all quoted terminals ignore case, or those that it names") {
    const std::string rules = "t_ignore = ' '\nt_ID = r'\\w+'\ns : 'go' 'to' 'été' ID\n";
    CHECK(tokens_of("%nocase\n" + rules, "GO tO ÉTÉ GOT") == "'go':GO 'to':tO 'été':ÉTÉ ID:GOT");
    CHECK(tokens_of("%nocase 'to'\n" + rules, "GO TO") == "ID:GO 'to':TO");
    CHECK(tokens_of("%nocase\n%literals 'x'\ns : 'x'", "X") == "'x':X");
    CHECK(places_of(errors_of([&] { spec_of("%nocase 'og'\n" + rules).build_lexer(); })) ==
          "1:9 undefined");
}

}  // namespace
}  // namespace plyx::test
