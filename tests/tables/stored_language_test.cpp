// Generated tables of a Spec that was written in C++, which also hold its language.
#include "tables/stored_language.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "front/front.hpp"
#include "languages.hpp"
#include "text/compose.hpp"

namespace plyx::test {
namespace {

// It has warnings of the resolver, the lexer and the parser, and some name a second place.
Spec lists(const char* file = "lists.cpp", unsigned line = 10, int unit = 1) {
    const auto here = [&] { return detail::Here::current(file, ++line); };
    Spec g(here());
    g.flags("ascii", here());
    g.state("note", exclusive, here());
    g.ignore(" ", here());
    g.indent("NEWLINE INDENT DEDENT", here());
    g.tokens<int>("N", here());
    g.token("N", "[0-9]+", here());
    g.token("ZERO", "0", here());
    g.token(
         "W", "[a-c]+", [unit](Lexeme&) { return unit; }, here())
        .keywords({{"cab", "CAB"}});
    g.token("ignore_OPEN", "<", here()).push("note");
    g.token("note_ignore_TEXT", "[^>]*>", here()).pop();
    g.on_error([](Lexeme& t) { t.discard(); }, here());
    g.rule(
        "line : e NEWLINE", [](int e, Skip) { return e; }, here());
    g.rule("e : N | W | '(' e ')'", here());
    g.rule(
        "e : e '+' e", [](int a, int b) { return a + b; }, here());
    g.rule("e : '[' e* % ',' ']' ['!' N]", here());
    g.rule("unused : CAB", here());
    g.action(
        "e : '[' e* % ',' ']' ['!' N]",
        [](const std::vector<int>& all, std::optional<int> n) {
            return n.value_or(static_cast<int>(all.size()));
        },
        here());
    g.left("'*'", here());
    return g;
}

constexpr const char* list_text = "(1 + ab) <note> + [2, 3] ? + [] ! 10";

std::string linkable(const Spec& spec) {
    const detail::SpecData& data = detail::SpecData::of(spec);
    return linkable_bytes(data, *build(data, {detail::Goal::Kind::tables}, {.cache = false}), {});
}

bool has_stored_language(const std::string& bytes, const Spec& spec) {
    const auto file = detail::open_table_file(bytes);
    return file && decode_language(file->language, detail::SpecData::of(spec).log);
}

std::string places_of_rules(const ParserBase& parser) {
    std::string places;
    for (const RuleInfo& rule : parser.rules()) {
        places += rule.file + ':' + std::to_string(rule.line) + ' ' + rule.text + '\n';
    }
    return places;
}

TEST_CASE("the bytes hold no file, no line and no code") {
    CHECK(linkable(lists()) == linkable(lists("elsewhere/other.cpp", 500, 7)));
}

TEST_CASE("a stored language takes its places and its code from the Spec that links it") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    const Spec moved = lists("moved.cpp", 200, 100);
    REQUIRE(has_stored_language(bytes, moved));
    CHECK(moved.build<int>({.tables = &tables}).parse(list_text) == 113);

    const Parser<Tree> linked = moved.build_tree({.tables = &tables});
    const Parser<Tree> built = moved.build_tree({.cache = false});
    CHECK(linked.origin() == Origin::linked);
    CHECK(linked.warnings().size() >= 4);
    CHECK(rendered_warnings(linked).find("(moved.cpp:207)") != std::string::npos);
    CHECK(rendered_warnings(linked) == rendered_warnings(built));
    CHECK(places_of_rules(linked) == places_of_rules(built));
    CHECK(detail::table_key(detail::Built::of(linked)->language) == detail::Built::of(built)->key);
}

TEST_CASE("types are checked against a stored language as against any") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    const auto complaint = [](const BuildOptions& options) {
        try {
            lists().build<std::string>(options);
        } catch (const GrammarError& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    CHECK(!complaint({.tables = &tables}).empty());
    CHECK(complaint({.tables = &tables}) == complaint({.cache = false}));
}

TEST_CASE("after any further registration the log is read, and tables of its shape still serve") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    Spec same_shape = lists();
    same_shape.display("N", "a number");
    CHECK(!has_stored_language(bytes, same_shape));
    const Parser<int> parser = same_shape.build<int>({.tables = &tables});
    CHECK(parser.origin() == Origin::linked);
    CHECK(parser.try_parse("[] !").diagnostics().at(0).message.ends_with("a number"));

    Spec other_shape = lists();
    other_shape.left("'+'");
    CHECK(other_shape.build<int>({.tables = &tables, .cache = false}).origin() == Origin::built);
}

TEST_CASE("the digest sees each part of an entry") {
    const auto variant = [](const std::function<void(Spec&)>& add) {
        Spec g;
        g.token("B", "b");
        add(g);
        g.rule("s : A B");
        return g;
    };
    const std::vector<Spec> specs{
        variant([](Spec& g) { g.token("A", "a"); }),
        variant([](Spec& g) { g.token("t_A", "a"); }),
        variant([](Spec& g) { g.token("A", "aa"); }),
        variant([](Spec& g) { g.token("A", "a", [](Lexeme&) {}); }),
        variant([](Spec& g) { g.token("A", "a").emit(); }),
        variant([](Spec& g) { g.token("A", "a").pop(); }),
        variant([](Spec& g) {
            g.token("A", "a").keywords({{"a", "B"}});
        }),
        variant([](Spec& g) {
            g.token("A", "a").keywords({{"A", "B"}});
        }),
        variant([](Spec& g) {
            g.token("A", "a").keywords_nocase({{"a", "B"}});
        }),
    };
    for (const Spec& made_from : specs) {
        const std::string bytes = linkable(made_from);
        for (const Spec& other : specs) {
            CHECK(has_stored_language(bytes, other) == (&other == &made_from));
        }
    }
}

// Each damaged copy gets a right checksum. Under the sanitizers, this shows any index that is
// trusted without a check.
TEST_CASE("past the checksum, damaged tables are refused or safe to run") {
    const Spec spec = lists();
    const std::string bytes = linkable(spec);
    const detail::TableKey key = detail::open_table_file(bytes)->key;
    const std::string payload = bytes.substr(detail::with_header("", key).size());
    std::map<std::string, int> outcomes;
    // The stride is odd, so each position in a byte has its turn.
    for (std::size_t bit = 0; bit < 8 * payload.size(); bit += 13) {
        CAPTURE(bit);
        std::string damaged = payload;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
        const std::string sealed = detail::with_header(damaged, key);
        const auto file = detail::open_table_file(sealed);
        const auto stored =
            file ? decode_language(file->language, detail::SpecData::of(spec).log) : std::nullopt;
        if (!stored || !decode_tables(*file, stored->language)) {
            ++outcomes[stored ? "bad tables" : "bad language"];
            continue;
        }
        const Tables tables(sealed);
        try {
            static_cast<void>(spec.build_tree({.tables = &tables}).try_parse(list_text));
            static_cast<void>(spec.build<int>({.tables = &tables}).try_parse(list_text));
            ++outcomes["ran"];
        } catch (const GrammarError&) {
            ++outcomes["bad types"];
        }
    }
    for (const std::string outcome : {"bad language", "bad tables", "ran"}) {
        CHECK_MESSAGE(outcomes[outcome] > 50, outcome);
    }
}

TEST_CASE("a stored language whose parts do not fit each other is refused") {
    Spec spec = lists();
    spec.rule("e : sign N", [](Skip, int n) { return n; });
    spec.rule("sign : '-' | '~'");
    spec.inline_rules("sign");
    const detail::Log& log = detail::SpecData::of(spec).log;
    const std::string bytes = linkable(spec);
    const auto opens_after = [&](const std::function<void(detail::StoredLanguage&)>& change) {
        auto stored = decode_language(detail::open_table_file(bytes)->language, log).value();
        change(stored);
        return decode_language(encode_language(stored, log), log).has_value();
    };
    CHECK(opens_after([](auto&) {}));
    CHECK_FALSE(opens_after([](auto& stored) { stored.bindings.callbacks.pop_back(); }));
    CHECK_FALSE(opens_after([](auto& stored) {
        stored.language.grammar.before_inlining[detail::RuleId(1)].alternative.reset();
    }));
    CHECK_FALSE(opens_after([](auto& stored) {
        stored.language.grammar.rules[detail::RuleId(0)].steps.at(0).rule = 1000;
    }));
}

// Old files pass for new ones unless the version rises with each change to what is stored. Add a
// line for the new version; never change that of a release.
TEST_CASE("the stored bytes change only with the version of the format") {
    const std::map<std::uint32_t, std::string> pinned{
        {2, "871eb352d13118b8a56edcd3051fc18d"},
    };
    std::string all = linkable(lists());
    for (const char* more : {"", "%algorithm ielr %left '+'", "%algorithm glr %match longest",
                             "%compat ply  t_PAIR = r'(?P<c>[a-c])(?P=c)'  sum : PAIR+"}) {
        all += table_bytes(sums + "%flags ascii\n" + more);
    }
    std::string hash;
    for (const char byte : detail::hash_of(all)) {
        hash += detail::hexadecimal(static_cast<unsigned char>(byte), 2);
    }
    CHECK(hash == pinned.at(detail::table_format_version));
}

}  // namespace
}  // namespace plyx::test
