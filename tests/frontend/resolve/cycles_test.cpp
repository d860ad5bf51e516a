#include "support.hpp"

namespace plyx::test {
namespace {

const std::string definitions =
    "s : '(' defs ')' '!'\ndefs : defs comma def | %empty\ncomma : ',' | %empty\ndef : 'd' | "
    "%empty\n"
    "%allow shift-reduce %allow reduce-reduce %allow never-reduced\n";

TEST_CASE("a cycle through symbols that can be empty is a warning, which names one") {
    const auto warnings = warnings_of(definitions);
    CHECK(places_of(warnings) == "2:8 cycle");
    check_says(warnings, "'def' can be empty");
    CHECK(warnings_of(definitions + "%allow cycle defs").empty());
    check_says(warnings_of("s : item* '.'\nitem : 'a' | %empty"),
               "repeats 'item', which can be empty");
}

TEST_CASE("a wrong token in such a cycle is an error, and no loop") {
    const auto parser = spec_of(definitions).build_tree();
    CHECK(parser.try_parse("(d,d d)!").diagnostics().size() == 1);
    CHECK(parser.try_parse("(d,dd,)!").ok());
    CHECK(places_of(parser.try_parse("(d!").diagnostics()) == "1:3 syntax");
    CHECK(parser.try_parse("(d!", {.repair = true}).has_value());
}

TEST_CASE("tables that could loop are refused, and so are cycles of single symbols") {
    CHECK(places_of(refusal_of("top : s '.'\npad : %empty\ns : list\nlist : list pad | 'a'")) ==
          "4:8 endless");
    CHECK(places_of(refusal_of("a : b | 'x'\nb : a")) == "1:5 cycle");
    CHECK(places_of(refusal_of("%algorithm glr\n" + definitions)) == "3:8 cycle");
}

}  // namespace
}  // namespace plyx::test
