#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "common/paths.hpp"
#include "fuzz/targets.hpp"

// A file's name is that of its target, a dot, and what it once broke.
TEST_CASE("inputs that once broke a target are handled") {
    for (const auto& file :
         std::filesystem::directory_iterator(plyx::test::source_path("tests/fuzz/cases"))) {
        CAPTURE(file.path());
        std::ostringstream bytes;
        bytes << std::ifstream(file.path(), std::ios::binary).rdbuf();
        CHECK_NOTHROW(plyx::fuzz::run(file.path().stem().string(), bytes.str()));
    }
}

TEST_CASE("each seed gets past the checks, so the fuzzer starts from inputs that do something") {
    for (const std::string target : {"pattern", "docstring", "plyx", "bison", "flex", "antlr",
                                     "tables", "parse", "stream", "editing", "generated"}) {
        const auto seeds = plyx::fuzz::seeds(target);
        CHECK_MESSAGE(!seeds.empty(), target);
        for (const std::string& seed : seeds) {
            CHECK_MESSAGE(plyx::fuzz::run(target, seed), target, ": ", seed.substr(0, 40));
        }
    }
}

TEST_CASE("a target tells an input that was refused") {
    CHECK_FALSE(plyx::fuzz::run("pattern", "("));
    CHECK_FALSE(plyx::fuzz::run("tables", "0garbage"));
}
