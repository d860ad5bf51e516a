// `%flags longest` and `%nocase`.
#include "support/language.hpp"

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

TEST_CASE("under the flag longest, a lazy repeat is an error") {
    const auto errors = errors_of([] { spec_of(as_flex + "t_C = '<.*?>'").build_lexer(); });
    CHECK(places_of(errors) == "4:10 pattern");
    check_says(errors, "no repeat is lazy");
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
