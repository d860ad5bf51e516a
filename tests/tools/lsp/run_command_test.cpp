#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "plyx/command.hpp"
#include "plyx/plyx.hpp"

namespace {

// Calls `run_command`, with a file of input and with the standard streams caught.
struct OwnCommand {
    OwnCommand() {
        REQUIRE(mkdtemp(folder.data()) != nullptr);
        std::ofstream(input()) << "ab";
    }
    ~OwnCommand() {
        std::cout.rdbuf(old_out);
        std::cerr.rdbuf(old_err);
        std::filesystem::remove_all(folder);
    }

    std::string input() const { return folder + "/input"; }

    std::string run(const plyx::Spec& spec, std::vector<std::string> words,
                    const plyx::CommandOptions& options = {}) {
        words.insert(words.begin(), "bin/own");
        std::vector<char*> argv;
        for (std::string& word : words) argv.push_back(word.data());
        std::stringbuf printed;
        std::cout.rdbuf(&printed);
        std::cerr.rdbuf(&printed);
        const int status =
            plyx::run_command(spec, static_cast<int>(argv.size()), argv.data(), options);
        std::cout.rdbuf(old_out);
        std::cerr.rdbuf(old_err);
        return std::to_string(status) + ' ' + printed.str();
    }

    std::string folder = std::filesystem::temp_directory_path() / "plyx-XXXXXX";
    std::streambuf* old_out = std::cout.rdbuf();
    std::streambuf* old_err = std::cerr.rdbuf();
};

TEST_CASE_FIXTURE(OwnCommand,
                  "a program's own command runs callbacks with their env, and no action") {
    int letters = 0, actions = 0;
    plyx::Spec g;
    g.token("LETTER", "[a-z]", [](plyx::Lexeme&, plyx::Context<int> count) { ++*count; });
    g.rule("pair : LETTER LETTER", [&](plyx::Skip, plyx::Skip) { ++actions; });
    CHECK(run(g, {"parse", "--no-cache", "--quiet", input()}, {.env = &letters}) == "0 ");
    CHECK(letters == 2);
    CHECK(actions == 0);
}

TEST_CASE_FIXTURE(OwnCommand, "a program's own command checks a grammar that is on no disk") {
    const auto g = plyx::Spec::load(plyx::Source("embedded.plyx", "s : 'a'\nlost : 'b'"));
    CHECK(run(g, {"check", "--no-cache", "--json"})
              .find(R"("file":"embedded.plyx","line":2,"column":1,"end_line":2,"end_column":5)") !=
          std::string::npos);
    CHECK(run(g, {"check", "--no-cache", "--start", "other"}).starts_with("2 --start:1"));
}

TEST_CASE_FIXTURE(OwnCommand, "a program's own server takes no option that it would ignore") {
    const plyx::CommandOptions options{.lsp = [] { return 7; }};
    CHECK(run({}, {"lsp", "--stdio"}, options) == "7 ");
    CHECK(run({}, {"lsp", "--start", "s"}, options).starts_with("2 "));
}

}  // namespace
