// What a stream keeps of the text that it has passed.
#include "runtime/input/window.hpp"
#include "runtime/streams/support.hpp"

namespace plyx::test {
namespace {

Spec with_words() {
    Spec g;
    g.ignore(" \n");
    g.token("WORD", "[a-zé]+");
    return g;
}

// With several cramped blocks between any two of its tokens.
std::string spread(const std::vector<std::string>& tokens) {
    std::string text;
    for (const std::string& token : tokens) text += token + repeated("  \n ", 170);
    return text;
}

TEST_CASE("an action gets the text and the place of a token that is far behind") {
    Spec g = with_words();
    g.rule("e : WORD WORD WORD '(' e ')'", [](std::string_view view, const Token& token,
                                              const std::string& copy, const std::string& inner) {
        return fmt::format("{} {}{} ({})", view, described(token), copy, inner);
    });
    g.rule("e :", [] { return std::string(); });
    check_cuts(g.build<std::string>(), spread({"a", "bé", "c", "(", "d", "e", "f", "(", ")", ")"}),
               cramped());
}

TEST_CASE("so does one whose value is plain") {
    Spec g = with_words();
    g.rule("e : WORD WORD",
           [](std::string_view a, std::string_view b) { return a == "one" && b == "two"; });
    CHECK(written(g.build<bool>(), {spread({"one", "two"})}, cramped()).value());
}

TEST_CASE("a view that a rule passes on, or that a token has for its value, stays valid") {
    Spec g = with_words();
    g.token<std::string_view>("NUMBER", "[0-9]+");
    g.token("QUOTED", "'[a-z]*'", [](Lexeme& t) { return t.text().substr(1); });
    g.rule("all : view token NUMBER QUOTED views ';' (WORD ',')* ';'",
           [](std::string_view view, const Token& token, std::string_view number,
              std::string_view quoted, const std::vector<std::string_view>& views,
              const std::vector<Token>& tokens) {
               std::string text =
                   fmt::format("{} {}{} {} ", view, described(token), number, quoted);
               for (const std::string_view one : views) text += one;
               for (const Token& one : tokens) text += described(one);
               return text;
           });
    g.rule("view : '(' WORD ')'");
    g.rule("token : WORD");
    g.rule("views : WORD+");
    const std::string text =
        spread({"(", "a", ")", "b", "12", "'c'", "d", "e", "f", ";", "g", ",", "h", ",", ";"});
    REQUIRE(g.build<std::string>().try_parse(text).ok());
    check_cuts(g.build<std::string>(), text, cramped());
}

TEST_CASE("an action's error has its line and excerpt, however long the rule is") {
    Spec g = with_words();
    g.rule("all : WORD pair pair ';'", [](Skip, Located<int> first, Skip, Control control) {
        control.fail(first.span, "this one");
        control.fail("all of it");
    });
    g.rule("pair : WORD WORD", [](Skip, Skip) { return 0; });
    check_cuts(g.build<void>(), spread({"a", "b", "c", "d", "e", ";"}), cramped());
}

TEST_CASE("the text of a nonterminal or of an error is kept up to a limit") {
    Spec g = with_words();
    g.rule("all : words ';' | error '!'", [](Production p) { return std::string(p[1].text()); });
    g.rule("words : WORD+");
    const auto parser = g.build<std::string>();
    for (const std::string& text : {spread({"a", "b", ";"}), spread({"a", "b", "!"})}) {
        check_cuts(parser, text, {.max_token_size = 100, .max_kept_text = text.size()});
        const auto result = written(parser, {text}, cramped());
        CHECK(!result.has_value());
        check_says(result.diagnostics(),
                   "1:1: error: an action asks for the text that starts here");
        check_says(result.diagnostics(), "max_kept_text of 0");
    }
}

TEST_CASE("an error at a place that is gone says so, and makes up no line") {
    Spec g = with_words();
    g.rule("all : WORD+ ';'", [](Skip, Control control) {
        control.fail({1000, 1001}, "long ago");
    });
    const auto result = written(g.build<void>(), {repeated("word\n", 1000) + ";"}, cramped());
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].line == 0);
    CHECK(result.diagnostics()[0].span == Span{1000, 1001});
    check_says(result.diagnostics(), "at the offset 1000, whose line the stream no longer holds");
}

TEST_CASE("a parser that would return a view of a stream is refused") {
    const auto refusal = [](auto action) {
        Spec g = with_words();
        g.rule("all : word", [](Skip) {});
        g.rule("word : WORD", action);
        return errors_of([&] { g.build<void>().stream("socket"); });
    };
    check_says(refusal([](std::string_view word) { return word; }),
               "the action of `word : WORD` returns std::string_view");
    check_says(refusal([](Token word) { return std::vector{std::optional(word)}; }),
               "would outlive the text of a stream");
    CHECK(refusal([](std::string word) { return word; }).empty());

    Spec inlined = Spec::load(
        Source("g.plyx", "%inline kw  t_NAME = 'x'  all : id  id : NAME | kw  kw : 'a' | 'b'"));
    inlined.action("all : id", [](std::string_view id) { return std::string(id); });
    CHECK(written(inlined.build<std::string>(), {"b"}).value() == "b");

    Spec g = with_words();
    g.rule("all : WORD");
    check_says(errors_of([&] { g.build<std::string_view>().stream("socket"); }),
               "the parser returns");
}

TEST_CASE("lines and columns are counted past 2^32") {
    constexpr std::size_t far = (std::size_t{1} << 32) - 2;
    const std::string text = "ab\n\n\né!";
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(text.data()) - far;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): only the bytes from `far` on are read
    const auto* origin = reinterpret_cast<const char*>(address);
    detail::LineIndex lines({origin, far + text.size()}, {far, far, far + 1});
    CHECK(lines.position(far + 2) == Position{far, far + 3});
    CHECK(lines.position(far + text.size() - 1) == Position{far + 3, 2});
}

TEST_CASE("a window frees all but what is needed") {
    detail::Window window(1000, /*heeds_line_breaks=*/false);
    const std::string line = repeated("x", 99) + "\n";
    for (std::size_t i = 0; i < 100; ++i) {
        detail::LiveText needs;
        if (i > 10) needs.keep({1000, 1010});
        if (window.must_move_for(line.size())) window.move(std::move(needs));
        REQUIRE(window.append(line).empty());
    }
    CHECK(window.block().span().size() < 2000);
    CHECK(window.find({500, 501}) == nullptr);
    CHECK(window.find({2000, 2001}) == nullptr);
    REQUIRE(window.find({1000, 1010}) != nullptr);
    CHECK(window.find({1000, 1010})->lines().position(1005) == Position{11, 6});
}

}  // namespace
}  // namespace plyx::test
