#include <doctest/doctest.h>

#include <algorithm>

#include "languages.hpp"

namespace plyx::test {
namespace {

Parser<Tree> link(const std::string& grammar, std::string_view bytes) {
    const Tables tables(bytes);
    return spec_of(grammar).build_tree({.tables = &tables, .cache = false});
}

bool rejected_with_a_warning(const Parser<Tree>& parser) {
    return parser.origin() == Origin::built &&
           std::ranges::count(parser.warnings(), "stale-tables", &Diagnostic::code) == 1;
}

std::string with(std::string_view old_text, std::string_view new_text) {
    return std::string(sums).replace(sums.find(old_text), old_text.size(), new_text);
}

TEST_CASE("linked tables parse and warn as built ones do") {
    const Parser<Tree> linked = link(sums, table_bytes(sums));
    CHECK(linked.origin() == Origin::linked);
    CHECK(parses_sums(linked));
    CHECK(linked.warnings().size() >= 2);
    CHECK(rendered_warnings(linked) ==
          rendered_warnings(spec_of(sums).build_tree({.cache = false})));
}

TEST_CASE("tables that are read and written again are the same bytes") {
    const std::string bytes = table_bytes(sums);
    const auto built = detail::CompiledGrammar::of(link(sums, bytes));
    CHECK(detail::serialize(built->tables, built->key) == bytes);
}

TEST_CASE("a lexer uses the linked tables of its whole language") {
    const std::string bytes = table_bytes(sums);
    const Tables tables(bytes);
    CHECK(spec_of(sums).build_lexer({.tables = &tables, .cache = false}).origin() ==
          Origin::linked);
}

TEST_CASE("tables of another grammar are not used") {
    const std::string bytes = table_bytes(sums);
    for (const std::string& other : {
             with("[0-9]+", "[0-8]+"),
             with("' '", "'\\t'"),
             with("'+'", "'-'"),
             with("'(' sum ')'", "'(' ')' sum"),
             with("'0'", "'0' -> emit"),
             with("r'[0-9]+'", "r'[0-9]+' -> keywords(ZERO='00')"),
             sums + "sum : '+' sum\n",
             sums + "%left '+'\n",
             sums + "%flags ignorecase\n",
             sums + "%match longest\n",
             sums + "%algorithm ielr\n",
             sums + "%compat ply\n",
             sums + "%literals '*'\n",
             sums + "%state other inclusive\n",
         }) {
        CAPTURE(other);
        CHECK(rejected_with_a_warning(link(other, bytes)));
    }
    CHECK(rejected_with_a_warning(link(sums + "%right '+'\n", table_bytes(sums + "%left '+'\n"))));
}

TEST_CASE("comments and layout leave the tables as they are") {
    CHECK(table_bytes("# Sums.\n\n" + with(" | NUMBER", "\n    | NUMBER")) == table_bytes(sums));
}

TEST_CASE("tables of another format version are not used") {
    for (const std::uint32_t version :
         {detail::table_format_version - 1, detail::table_format_version + 1}) {
        std::string bytes = table_bytes(sums);
        REQUIRE(bytes.starts_with(std::string("PLYX") + char{detail::table_format_version}));
        bytes[4] = static_cast<char>(version);
        const Parser<Tree> parser = link(sums, bytes);
        CHECK(rejected_with_a_warning(parser));
        CHECK(parses_sums(parser));
    }
}

TEST_CASE("damaged tables are not read") {
    const std::string bytes = table_bytes(sums);
    const auto built = detail::CompiledGrammar::of(link(sums, bytes));
    const auto is_read = [&](std::string_view candidate) {
        return detail::deserialize(candidate, built->key, built->language).has_value();
    };
    REQUIRE(is_read(bytes));

    SUBCASE("cut at any length") {
        for (std::size_t size = 0; size < bytes.size(); ++size)
            CHECK_FALSE(is_read(bytes.substr(0, size)));
    }
    SUBCASE("with a byte more") {
        CHECK_FALSE(is_read(bytes + '\0'));
    }
    SUBCASE("with any bit flipped") {
        for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
            std::string damaged = bytes;
            damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
            CHECK_FALSE(is_read(damaged));
        }
    }
}

TEST_CASE("a right checksum does not excuse an index that is out of range") {
    const auto built = detail::CompiledGrammar::of(link(sums, table_bytes(sums)));
    detail::TableSet tables = built->tables;
    SUBCASE("in the lexer") {
        tables.lexer.automata[detail::LexerStateId(0)].transitions.back() = 1'000'000;
    }
    SUBCASE("in the parser") {
        tables.parser.gotos.cells.back() = 1'000'000;
    }
    CHECK(rejected_with_a_warning(link(sums, detail::serialize(tables, built->key))));
}

TEST_CASE("nor does it excuse tables that could crash or hang the driver") {
    using namespace detail;
    const auto built = detail::CompiledGrammar::of(link(sums, table_bytes(sums)));
    TableSet tables = built->tables;
    SUBCASE("a reduction of more than is on the stack") {
        tables.parser.states[StateId(0)].otherwise = {Move::Kind::reduce, 1};
    }
    SUBCASE("a goto to the wrong state") {
        for (std::uint32_t& target : tables.parser.gotos.cells) target = std::min(target, 1U);
    }
    SUBCASE("a token of no characters") {
        Dfa& dfa = tables.lexer.automata[LexerStateId(0)];
        dfa.states[dfa.starts[0]].accept = Accept::ignored;
    }
    CHECK(rejected_with_a_warning(link(sums, serialize(tables, built->key))));
}

}  // namespace
}  // namespace plyx::test
