// Recursion, captured delimiters and long lookaheads. tests/oracles/test_backtracking.py compares
// their matches with those of other engines.
#include <functional>

#include "common/language.hpp"

namespace plyx::test {
namespace {

std::string numbered(int count, const std::function<std::string(int)>& piece) {
    std::string text;
    for (int i = 0; i < count; ++i) text += piece(i);
    return text;
}

std::string times(int count, const std::string& piece) {
    return numbered(count, [&](int) { return piece; });
}

// The size of each match of `pattern`. The limit on backtracking throws if the work is quadratic.
std::vector<std::size_t> match_sizes(const std::string& pattern, const std::string& text,
                                     const std::string& flags = "dotall") {
    const Lexer lexer = spec_of("%match ordered\n%flags " + flags + "\nt_X = r'''" + pattern +
                                "'''\nt_ignore_OTHER = r'(?s:.)'")
                            .build_lexer();
    std::vector<std::size_t> sizes;
    for (const Token& token : lexer.tokenize(text)) sizes.push_back(token.text().size());
    return sizes;
}

using Sizes = std::vector<std::size_t>;

const std::string nested_comment = R"(/\*(?:(?R)|.)*?\*/)";

TEST_CASE("a pattern can call itself or a group, by number or by name") {
    CHECK(match_sizes(nested_comment, "/* a /* b */ c */ d */") == Sizes{17});
    for (const std::string call : {"(?1)", "(?&pair)", "(?P>pair)"}) {
        CHECK(match_sizes("f(?P<pair><(?:\\w|" + call + ")*>)", "f<a<b>c>> f<<a> f<>") ==
              Sizes{8, 3});
    }
    CHECK(match_sizes("(?&b)!(?P<a>a(?&b)?)(?P<b>b(?&a)?)", "baba!abb") == Sizes{8});
}

TEST_CASE("a callback gets the groups of the outermost call, and of a delimiter") {
    Spec g;
    const auto groups = [](Lexeme& t) {
        return std::string(t.group(1)) + '|' + std::string(t.group(2));
    };
    g.token("CALL", R"((\w)\(((?:(?R)|,)*)\))", groups);
    g.token("LONG", R"(\[(=*)\[(.*?)\]\1\])", groups);
    std::string values;
    for (const Token& token : g.build_lexer().tokenize("f(g(),h())[=[a]]]=]"))
        values += token.value<std::string>() + ' ';
    CHECK(values == "f|g(),h() =|a]] ");
}

TEST_CASE("a call that could never end, or has no group, is refused") {
    const auto errors = [](const std::string& pattern) {
        return errors_of([&] { spec_of("t_X = r'" + pattern + "'").build_lexer(); });
    };
    check_says(errors("a?(?R)b|c"), "can call itself before it has matched a character");
    CHECK(places_of(errors("a?(?R)b|c")) == "1:11 pattern");
    check_says(errors("x((?2)a)((?1)b|c)"), "can call itself before");
    check_says(errors("x(a(?1)*b|)"), "a repeat of its call would not end");
    check_says(errors("a(?2)(b)"), "there is no such group");
    check_says(errors("a(?&b)"), "there is no such group");
    check_says(errors("(a)(?R)?\\1"), "a pattern with a call cannot also have a backreference");
    check_says(errors("(?:a(?R)b)?"), "matches the empty text");
}

TEST_CASE("nesting has no limit of depth") {
    const std::string text = times(100'000, "/*") + times(100'000, " */");
    CHECK(match_sizes(nested_comment, text) == Sizes{text.size()});
    CHECK(match_sizes(nested_comment, text, "dotall longest") == Sizes{text.size()});
}

TEST_CASE("nesting that is not closed takes linear work") {
    for (const std::string flags : {"dotall", "dotall longest"}) {
        CAPTURE(flags);
        const std::string comments = times(8000, "/* ") + times(4000, " */");
        CHECK(match_sizes(nested_comment, comments, flags) == Sizes{comments.size()});
        CHECK(match_sizes(R"(\((?:[^()]|(?R))*\))", times(16'000, "(a") + times(4000, ")"),
                          flags) == Sizes{12'000});
        CHECK(match_sizes(R"(\((?R)*\)|\[(?R)*\])", times(16'000, "([") + times(2000, "])"),
                          flags) == Sizes{8000});
    }
}

TEST_CASE("delimiters that are never closed take linear work, even if they all differ") {
    const std::string heredoc = R"((?-s:<<(\w+)\n(?:.*\n)*?[ ]*\1(?=\n)))";
    const std::string closed = "<<END\ntext\nEND";
    for (const int kinds : {1, 3000}) {
        const std::string open =
            numbered(3000, [&](int i) { return "a = <<X" + std::to_string(i % kinds) + '\n'; });
        CHECK(match_sizes(heredoc, open + closed + '\n') == Sizes{closed.size()});
    }
    CHECK(match_sizes(R"(\[(=*)\[.*?\]\1\])", times(10'000, "[=[ ") + "[[]]") == Sizes{4});
}

TEST_CASE("a nested or delimited token that is never closed is reported where it opens") {
    const Lexer lexer = spec_of(R"x(t_ignore = ' >'  t_A = '[a-z]'
        t_NEST = r'\((?:[^()]|(?R))*\)'  t_HERE = r'<(\w).*?\1>')x")
                            .build_lexer();
    CHECK(tokens_of(lexer, "a (b (c) d") == "A:a A:b NEST:(c) A:d !1:3 unclosed");
    CHECK(tokens_of(lexer, "a <b c>") == "A:a A:b A:c !1:3 unclosed");
}

TEST_CASE("a lookahead that fails far ahead takes linear work") {
    CHECK(match_sizes(R"(a(?=(?:a|aa| )*;))", times(20'000, "a") + "!a ;") == Sizes{1});
}

}  // namespace
}  // namespace plyx::test
