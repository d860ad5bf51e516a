#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "fuzz/targets.hpp"
#include "support/paths.hpp"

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

TEST_CASE("so are the seeds") {
    for (const char* target : {"pattern", "docstring", "tables", "parse"}) {
        for (const std::string& seed : plyx::fuzz::seeds(target))
            CHECK_NOTHROW(plyx::fuzz::run(target, seed));
    }
}
