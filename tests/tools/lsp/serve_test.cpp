#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <stdexcept>

#include "tools/lsp/session.hpp"
#include "tools/lsp/workspace.hpp"

namespace editor {
namespace {

using Diagnostics = std::vector<plyx::Diagnostic>;

plyx::Spec sums() {
    plyx::Spec g;
    g.ignore(" \n");
    g.token<int>("NUMBER", R"(\d+)");
    g.rule("sum : NUMBER");
    g.rule("sum : sum '+' NUMBER", [](int a, int b) { return a + b; });
    return g;
}

std::vector<std::string> messages_in(const Json& published) {
    std::vector<std::string> all;
    for (const Json& one : published["params"]["diagnostics"]) all.push_back(one["message"]);
    return all;
}

// Gives its first part, then waits to give the second, and says when that has been read.
class HeldInput : public std::streambuf {
public:
    HeldInput(std::string first, std::string second)
        : text_(first + second), held_(text_.data() + first.size()) {
        setg(text_.data(), text_.data(), held_);
    }

    void release_and_wait() {
        released_.set_value();
        ended_.get_future().wait();
    }

private:
    int_type underflow() override {
        if (gptr() != held_) {
            ended_.set_value();
            return traits_type::eof();
        }
        released_.get_future().wait();
        setg(held_, held_, text_.data() + text_.size());
        return traits_type::to_int_type(*held_);
    }

    std::string text_;
    char* held_;
    std::promise<void> released_, ended_;
};

TEST_CASE("the hook gets the value of the repaired text") {
    const auto check = [](int sum, const plyx::Source& source) {
        return Diagnostics{source.error({0, 1}, std::to_string(sum))};
    };
    const auto sent = replies(sums().build<int>(), opening("1 + + 2"), {.check = check});
    REQUIRE(sent.size() == 1);
    const std::vector<std::string> messages = messages_in(sent[0]);
    REQUIRE(messages.size() == 2);
    CHECK(messages[0].starts_with("unexpected '+'"));
    CHECK(messages[1] == "3");
}

TEST_CASE("a hook may throw its errors, and any other exception leaves the server running") {
    const auto parser = sums().build();
    const auto throws_errors = [](const plyx::Source& source) -> Diagnostics {
        throw plyx::ParseError({source.error({0, 1}, "mine")});
    };
    CHECK(messages_in(replies(parser, opening("1"), {.check = throws_errors}).at(0)) ==
          std::vector<std::string>{"mine"});

    const auto breaks = [](const plyx::Source&) -> Diagnostics { throw std::logic_error("bug"); };
    const auto sent = replies(parser, opening("1") + request("foldingRange", 1), {.check = breaks});
    REQUIRE(sent.size() == 3);
    CHECK(sent[0]["params"]["message"] == "bug");
    CHECK(sent[2]["result"] == Json::array());
}

TEST_CASE("a syntax error stays when an action or a hook throws on the repaired text") {
    const auto messages = [](const auto& throw_it, bool is_in_action) {
        plyx::Spec g;
        g.token("NUMBER", R"(\d+)");
        g.rule("call : '(' NUMBER ')'", [&](std::string_view) {
            if (is_in_action) throw_it();
        });
        const auto check = [&](const plyx::Source&) {
            throw_it();
            return Diagnostics();
        };
        const auto sent = replies(g.build(), opening("()"), {.check = check});
        REQUIRE(sent.size() == 1);
        return messages_in(sent[0]);
    };
    for (const bool is_in_action : {true, false}) {
        const auto bug = messages([] { throw std::invalid_argument("stoi"); }, is_in_action);
        REQUIRE(bug.size() == 1);
        CHECK(bug[0].starts_with("unexpected ')'"));
        const auto both =
            messages([] { throw plyx::ParseError({{.message = "mine"}}); }, is_in_action);
        CHECK(both == std::vector<std::string>{bug[0], "mine"});
    }
}

TEST_CASE("a diagnostic or a note that was made from another file is shown in that file") {
    std::string folder = std::filesystem::temp_directory_path() / "plyx-XXXXXX";
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    const std::string path = folder + "/other";
    const std::string uri = plyx::detail::lsp::uri_of(path);
    std::ofstream(path) << "one\r\ntwo\r\n";
    const auto check = [&](const plyx::Source& source) {
        const plyx::Source other = plyx::Source::read(path);
        plyx::Diagnostic own = source.error({0, 1}, "twice");
        own.note(other, {4, 7}, "first here");
        return Diagnostics{other.error({5, 7}, "there"), own};
    };
    const auto parser = sums().build();
    const Json offer = {{"textDocument", {{"publishDiagnostics", {{"relatedInformation", true}}}}}};
    const auto sent = replies(
        parser,
        opening("1", offer) + message("textDocument/didClose", {{"textDocument", {{"uri", "a"}}}}),
        {.check = check});
    REQUIRE(sent.size() == 4);
    CHECK(sent[0]["params"]["uri"] == uri);
    CHECK(messages_in(sent[0]) == std::vector<std::string>{"there"});
    CHECK(sent[0]["params"]["diagnostics"][0]["range"]["start"] ==
          Json{{"line", 1}, {"character", 1}});
    CHECK(messages_in(sent[1]) == std::vector<std::string>{"twice"});
    const Json& note = sent[1]["params"]["diagnostics"][0]["relatedInformation"][0];
    CHECK(note["message"] == "first here");
    CHECK(note["location"]["uri"] == uri);
    CHECK(note["location"]["range"]["end"] == Json{{"line", 1}, {"character", 3}});
    // Closing the document takes back what its check said of the other file.
    CHECK(sent[2]["params"] == Json{{"uri", uri}, {"diagnostics", Json::array()}});

    CHECK(messages_in(replies(parser, opening("1"), {.check = check}).at(1)) ==
          std::vector<std::string>{"twice\n" + path + ":2: first here"});
    std::filesystem::remove_all(folder);
}

TEST_CASE("a diagnostic from a text that is no file is shown at the start, with its place") {
    const auto check = [](const plyx::Source& source) {
        const plyx::Source copy("copy", std::string(source.text()));
        return Diagnostics{plyx::Source("<prelude>", "\nx").error({1, 2}, "bad"),
                           copy.error({4, 5}, "here")};
    };
    const auto sent = replies(sums().build(), opening("1 + 2"), {.check = check});
    CHECK(messages_in(sent.at(0)) == std::vector<std::string>{"<prelude>:2: bad", "here"});
    CHECK(sent[0]["params"]["diagnostics"][1]["range"]["start"]["character"] == 4);
}

TEST_CASE("a hook's span past the end is shown at the end") {
    const auto check = [](const plyx::Source&) { return Diagnostics{{.span = {50, 90}}}; };
    const auto sent = replies(sums().build(), opening("1\n"), {.check = check});
    CHECK(sent.at(0)["params"]["diagnostics"][0]["range"]["start"]["line"] == 1);
}

TEST_CASE("a request that is cancelled while it waits gets that error, and the next its answer") {
    HeldInput input(opening("1"), request("foldingRange", 1) + request("foldingRange", 2) +
                                      message("$/cancelRequest", {{"id", 1}}) +
                                      message("$/cancelRequest", {{"id", 7}}));
    const auto check = [&](const plyx::Source&) {
        input.release_and_wait();
        return Diagnostics();
    };
    const auto sent = replies(sums().build(), input, {.check = check});
    REQUIRE(sent.size() == 3);
    CHECK(sent[1]["error"]["code"] == -32800);
    CHECK(sent[2]["result"] == Json::array());
}

TEST_CASE("of the edits that wait, only the last is parsed") {
    std::string edits;
    for (int version = 2; version <= 50; ++version) {
        edits += message("textDocument/didChange",
                         {{"textDocument", {{"uri", "a"}, {"version", version}}},
                          {"contentChanges", {{{"text", std::to_string(version)}}}}});
    }
    HeldInput input(opening("1"), edits);
    std::vector<int> seen;
    const auto check = [&](int sum, const plyx::Source&) {
        if (seen.empty()) input.release_and_wait();
        seen.push_back(sum);
        return Diagnostics();
    };
    CHECK(replies(sums().build<int>(), input, {.check = check}).back()["params"]["version"] == 50);
    CHECK(seen == std::vector{1, 50});
}

TEST_CASE("a clean document is read once for its diagnostics, and once for all its structure") {
    int reads = 0;
    plyx::Spec g;
    g.token("A", "a", [&](plyx::Lexeme&) { ++reads; });
    g.rule("s : A");
    replies(g.build_tree(), opening("a") + request("foldingRange", 1) +
                                request("documentSymbol", 2) + request("semanticTokens/full", 3));
    CHECK(reads == 2);
}

}  // namespace
}  // namespace editor
