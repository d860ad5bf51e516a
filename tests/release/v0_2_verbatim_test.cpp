// Reading an input without a change, as release 0.2 names it.
#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <sstream>
#include <string>

TEST_CASE("a verbatim source keeps its BOM and its CRLF") {
    const std::string bytes = "\xEF\xBB\xBFone\r\ntwo";
    std::istringstream kept(bytes);
    std::istringstream cleaned(bytes);
    const plyx::Source source = plyx::Source::read(kept, "kept", plyx::verbatim);
    CHECK(source.text() == bytes);
    CHECK(source.position(bytes.find("two")).line == 2);
    CHECK(plyx::Source::read(cleaned, "cleaned").text() == "one\ntwo");
    CHECK_THROWS_AS(plyx::Source::read("no such file", plyx::verbatim), plyx::FileError);
}
