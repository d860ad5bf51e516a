#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tools/lsp/session.hpp"

namespace editor {
namespace {

using Words = std::vector<std::string_view>;
using WordsDocument = plyx::Document<Words>;

plyx::Parser<Words> words_parser(int* runs = nullptr) {
    plyx::Spec g;
    g.ignore(" \n");
    g.token("WORD", R"(\w+)");
    g.rule("list : 'use' WORD*@words ';'", [runs](Words words) {
        if (runs != nullptr) ++*runs;
        return words;
    });
    return g.build<Words>();
}

std::string opened(const std::string& uri, const std::string& text) {
    return message("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"text", text}}}});
}

std::string asked_at(const std::string& method, int column, Json params = Json::object()) {
    params["textDocument"] = {{"uri", "a"}};
    params["position"] = {{"line", 0}, {"character", column}};
    return message("textDocument/" + method, params, 1);
}

Json range_of(int line, int column, int end_line, int end_column) {
    return {{"start", {{"line", line}, {"character", column}}},
            {"end", {{"line", end_line}, {"character", end_column}}}};
}

TEST_CASE("a server answers only the requests for which it has a hook") {
    for (const char* method : {"definition", "references", "hover", "formatting", "rename"}) {
        const auto sent = replies(words_parser(), opening("use;") + asked_at(method, 0));
        CHECK(sent.back()["error"]["code"] == -32601);
    }
}

TEST_CASE("a definition may lie in another file, as the editor has it") {
    const auto definition = [](const WordsDocument& document, std::size_t offset) {
        CHECK(offset == 5);
        CHECK_FALSE(document.read("/nowhere/missing"));
        const plyx::Source other =
            document.read("/nowhere/" + std::string(document.value()[0])).value();
        return std::vector<plyx::Location>{{other, {other.text().find('x'), 6}},
                                           {plyx::Source("<built in>", ""), {}}};
    };
    const auto sent = replies(words_parser(),
                              opening("use lib;") + opened("file:///nowhere/lib", "use\r\n x;") +
                                  asked_at("definition", 5),
                              {.definition = definition});
    CHECK(sent.back()["result"] ==
          Json::array({{{"uri", "file:///nowhere/lib"}, {"range", range_of(1, 1, 1, 2)}}}));
}

TEST_CASE("references have the definition only if the client asks for it") {
    const auto at = [](plyx::Span span) {
        return [span](const WordsDocument& document, std::size_t /*offset*/) {
            return std::vector<plyx::Location>{{document.source(), span}};
        };
    };
    for (const bool wants : {false, true}) {
        const Json context = {{"context", {{"includeDeclaration", wants}}}};
        const auto sent =
            replies(words_parser(), opening("use x x;") + asked_at("references", 4, context),
                    {.definition = at({4, 5}), .references = at({6, 7})});
        CHECK(sent.back()["result"].size() == (wants ? 2 : 1));
    }
}

TEST_CASE("a hover stays text in Markdown, and an empty one is none") {
    const auto hover = [](const WordsDocument&, std::size_t offset) {
        return std::string(offset == 0 ? "```\n[a](b)" : "");
    };
    const auto shown = [&](const char* format, int column) {
        const Json offer = {{"textDocument", {{"hover", {{"contentFormat", {format}}}}}}};
        return replies(words_parser(), opening("use;", offer) + asked_at("hover", column),
                       {.hover = hover})
            .back()["result"];
    };
    CHECK(shown("markdown", 0)["contents"] ==
          Json{{"kind", "markdown"}, {"value", "``````\n```\n[a](b)\n``````"}});
    CHECK(shown("plaintext", 0)["contents"] ==
          Json{{"kind", "plaintext"}, {"value", "```\n[a](b)"}});
    CHECK(shown("markdown", 1).is_null());
}

TEST_CASE("a completion hook learns what can begin at its place, in a broken document too") {
    const auto complete = [](const WordsDocument& document, const plyx::Completion& here) {
        CHECK(here.labels == std::vector<std::string>{"list.words"});
        return std::vector<plyx::Suggestion>{
            {std::string(document.value()[0]), "function", "mine"}};
    };
    const auto sent = replies(words_parser(), opening("use first fi") + asked_at("completion", 12),
                              {.complete = complete});
    CHECK(sent.back()["result"] ==
          Json::array({{{"label", "first"},
                        {"kind", 3},
                        {"detail", "mine"},
                        {"textEdit", {{"newText", "first"}, {"range", range_of(0, 10, 0, 12)}}}}}));
}

TEST_CASE("formatting edits only what differs, keeps CRLF, and refuses a document with errors") {
    const auto formatted = [](const std::string& before, const std::string& after) {
        return replies(words_parser(), opening(before) + request("formatting", 1),
                       {.format = [&](const WordsDocument&) { return after; }})
            .back();
    };
    const auto edit = [](const Json& range, const char* text) {
        return Json::array({{{"range", range}, {"newText", text}}});
    };
    CHECK(formatted("use a;", "use a;")["result"] == Json::array());
    CHECK(formatted("use   a;", "use a;")["result"] == edit(range_of(0, 4, 0, 6), ""));
    CHECK(formatted("use a;\r\n", "use\na;\n")["result"] == edit(range_of(0, 3, 0, 4), "\r\n"));
    // The first pair shares its first byte, and the second its last.
    CHECK(formatted("use é;", "use è;")["result"] == edit(range_of(0, 4, 0, 5), "è"));
    CHECK(formatted("use é;", "use ĩ;")["result"] == edit(range_of(0, 4, 0, 5), "ĩ"));
    CHECK(formatted("use a", "use a;")["error"]["code"] == -32803);
}

TEST_CASE("a document is checked again when a file that it has read changes, and only then") {
    std::vector<std::string> seen;
    const auto check = [&](const WordsDocument& document) {
        for (const std::string_view word : document.value()) {
            const auto other = document.read("/nowhere/" + std::string(word));
            seen.emplace_back(other ? other->text() : "missing");
        }
        return std::vector<plyx::Diagnostic>();
    };
    replies(
        words_parser(),
        opening("use lib;") + opened("file:///nowhere/other", "use ;") +
            opened("file:///nowhere/lib", "use;") +
            message("textDocument/didClose", {{"textDocument", {{"uri", "file:///nowhere/lib"}}}}),
        {.check = check});
    CHECK(seen == std::vector<std::string>{"missing", "use;", "missing"});
}

TEST_CASE("the actions run once for each version, however many hooks want its value") {
    int runs = 0;
    const auto hover = [](const WordsDocument& document, std::size_t /*offset*/) {
        return std::string(document.value()[0]);
    };
    const auto sent =
        replies(words_parser(&runs),
                opening("use it;") + asked_at("hover", 0) + asked_at("hover", 1), {.hover = hover});
    CHECK(sent.back()["result"]["contents"]["value"] == "it");
    CHECK(runs == 1);
}

TEST_CASE("the grammar's names answer where a hook does not, for a parser with actions too") {
    plyx::Spec g;
    g.ignore(" ");
    g.token("WORD", "[a-z]+");
    g.rule("pair : WORD@name '=' WORD@first WORD@second",
           [](plyx::Skip, plyx::Skip, plyx::Skip) { return 1; });
    g.define("variable pair.name");
    g.refer("variable pair.first pair.second");
    const auto hover = [](const plyx::Document<int>&, std::size_t offset) {
        return std::string(offset == 0 ? "mine" : "");
    };
    const auto sent =
        replies(g.build<int>(), opening("a = a b") + asked_at("hover", 0) + asked_at("hover", 4),
                {.hover = hover});
    REQUIRE(sent.size() == 3);
    CHECK(sent[0]["params"]["diagnostics"][0]["message"] == "unknown variable 'b'");
    CHECK(sent[1]["result"]["contents"]["value"] == "mine");
    CHECK(sent[2]["result"]["contents"]["value"] == "a = a b");
}

}  // namespace
}  // namespace editor
