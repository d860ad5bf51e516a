// The names that release 0.2 added for editors.
#include <doctest/doctest.h>

#include <plyx/lsp.hpp>
#include <plyx/plyx.hpp>
#include <sstream>
#include <string>
#include <vector>

TEST_CASE("0.2: serve, highlight and outline") {
    plyx::Spec g;
    g.token("NAME", "[a-z]+");
    g.rule("item : NAME@name");
    g.highlight("string NAME");
    g.outline("function item");

    std::stringstream input, output;
    for (
        const std::string rest : {
            R"("id":1,"method":"initialize","params":{})",
            R"("method":"textDocument/didOpen","params":{"textDocument":{"uri":"a","text":"abc"}})",
            R"("id":2,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":"a"}})",
            R"("id":3,"method":"shutdown")",
            R"("method":"exit")",
        }) {
        const std::string body = R"({"jsonrpc":"2.0",)" + rest + "}";
        input << "Content-Length: " << body.size() << "\r\n\r\n" << body;
    }
    const plyx::ServeOptions<plyx::Tree> options{
        .name = "mine",
        .check =
            [](const plyx::Tree& tree, const plyx::Source& source) {
                return std::vector{source.error(tree.root().span(), "too short")};
            },
        .parse = {.max_errors = 5},
        .input = &input,
        .output = &output};
    CHECK(plyx::serve(g.build_tree(), options) == 0);
    for (const char* part : {R"("source":"mine")", R"("message":"too short")", R"("name":"abc")"})
        CHECK(output.str().find(part) != std::string::npos);
}
