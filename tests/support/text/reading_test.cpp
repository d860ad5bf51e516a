#include <doctest/doctest.h>

#include <cerrno>
#include <fstream>
#include <sstream>

#include "common/language.hpp"
#include "common/paths.hpp"

namespace plyx::test {

TEST_CASE("a file that opens but cannot be read is no empty file") {
    const std::string directory = source_path("tests").string();
    check_says(errors_of([&] { Source::read(directory); }), "cannot read the file");
    std::ifstream stream(directory);
    check_says(errors_of([&] { Source::read(stream, "it"); }), "cannot read the file");
}

TEST_CASE("an old error is not taken for that of a read") {
    errno = EIO;
    CHECK(Source::read(source_path("README.md").string()).text().starts_with("# plyx"));
}

}  // namespace plyx::test
