// Real Lua, SQL and HCL with one token deleted, inserted or replaced. PLYX_MUTANTS asks for more.
#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "common/paths.hpp"
#include "runtime/repair/support.hpp"

using namespace plyx::test;

namespace {

const std::filesystem::path penlight = "/usr/share/lua/5.1/pl";

// Larger ones only take longer.
std::vector<std::string> small_files(const std::filesystem::path& folder, const char* extension) {
    std::vector<std::string> texts;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        if (file.path().extension() != extension || file.file_size() > 20'000) continue;
        texts.emplace_back(plyx::Source::read(file.path().string()).text());
    }
    std::ranges::sort(texts);
    return texts;
}

void check_mutants(const std::string& language, std::vector<std::string> texts) {
    plyx::Spec g =
        plyx::Spec::load(source_path("examples/languages/" + language + ".plyx").string());
    const auto trees = g.build_tree({.trivia = true});
    g.tokens<std::string>("NAME");
    g.rule("whole : " + trees.rules().at(0).rhs.at(0), [](plyx::Skip) { return 1; });
    g.start("whole");
    const auto typed = g.build<int>();

    // A few of the SQL statements are templates of SQLite's test scripts.
    std::erase_if(texts, [&](const std::string& text) { return !typed.try_parse(text).ok(); });
    std::vector<std::vector<plyx::Span>> tokens;
    for (const std::string& text : texts) {
        const plyx::Tree tree = trees.parse(text);
        REQUIRE(repair_test::spells(tree));
        tokens.emplace_back();
        tree.walk([&](plyx::Tree::Node node) {
            if (node.is_token() && !node.is_trivia()) tokens.back().push_back(node.span());
        });
    }

    const char* asked = std::getenv("PLYX_MUTANTS");
    const std::size_t count = asked != nullptr ? std::stoul(asked) : 40;
    std::mt19937 random(1);
    std::size_t diagnostics = 0;
    for (std::size_t broken = 0; broken < count;) {
        const std::size_t file = random() % texts.size();
        const plyx::Span target = tokens[file][random() % tokens[file].size()];
        const plyx::Span other = tokens[file][random() % tokens[file].size()];
        const auto kind = random() % 3;
        const std::string word = kind == 0 ? "" : texts[file].substr(other.begin, other.size());
        std::string text = texts[file];
        text.replace(target.begin, kind == 1 ? 0 : target.size(), ' ' + word + ' ');

        const auto result = typed.try_parse(text, {.repair = true});
        if (result.ok()) continue;
        INFO(result.diagnostics()[0].render());
        ++broken;
        diagnostics += result.diagnostics().size();
        REQUIRE(result.has_value());
        const plyx::Tree repaired = trees.try_parse(text, {.repair = true}).value();
        REQUIRE(repair_test::spells(repaired));
        const auto again = trees.try_parse(repair_test::edited(text, result.diagnostics()));
        CHECK_MESSAGE(again.ok(), again.diagnostics()[0].render());
        if (!again.ok()) continue;
        CHECK((repair_test::shape(again.value().root()) == repair_test::shape(repaired.root())));
    }
    MESSAGE(language, ": ", diagnostics, " diagnostics for ", count, " mutants");
    CHECK(diagnostics * 100 <= count * 115);
}

}  // namespace

TEST_CASE("edits never overlap, even around illegal text") {
    const auto parser =
        plyx::Spec::load(source_path("examples/languages/lua.plyx").string()).build_tree();
    const std::string text = "function(=@=) end";
    const auto errors = parser.try_parse(text, {.repair = true}).diagnostics();
    CHECK(parser.try_parse(repair_test::edited(text, errors)).ok());
}

TEST_CASE("mutants of Lua" * doctest::skip(!std::filesystem::exists(penlight))) {
    check_mutants("lua", small_files(penlight, ".lua"));
}

TEST_CASE("mutants of HCL" * doctest::skip(!has_shared_data())) {
    check_mutants("hcl", small_files(shared_path("languages/hcl"), ".tf"));
}

TEST_CASE("mutants of SQL" * doctest::skip(!has_shared_data())) {
    std::vector<std::string> texts;
    std::ifstream lines(shared_path("languages/sqlite/statements.jsonl"));
    for (std::string line; texts.size() < 500 && std::getline(lines, line);) {
        texts.push_back(nlohmann::json::parse(line).get<std::string>());
    }
    check_mutants("sqlite", texts);
}
