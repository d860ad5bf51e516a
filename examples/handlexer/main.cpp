// handlexer [FILE...]
//
// Feeds the tokens of a lexer of its own to plyx's push parser, whose action prints them.
#include "common/inputs.hpp"
#include "hand_lexer.hpp"

int main(int argc, char** argv) {
    plyx::Spec g;
    g.tokens("NAME NUMBER FLOAT STRING");
    g.rule("items : item*");
    g.rule("item : NAME | NUMBER | FLOAT | STRING", [](const plyx::Token& token) {
        std::cout << token.symbol() << ' ' << token.text() << '\n';
    });
    const plyx::Parser<void> parser = g.build();

    return example::for_each_input({argv + 1, argv + argc}, [&](const plyx::Source& source) {
        HandLexer lexer(source.text());
        plyx::PushParser<void> parse = parser.start(source);
        while (const std::optional<Item> item = lexer.next()) {
            if (item->terminal == nullptr) {
                parse.fail(item->span, item->error);
            } else if (!parse.feed(item->terminal, item->span)) {
                break;
            }
        }
        const plyx::Result<void> result = parse.finish();
        if (!result.ok()) throw plyx::ParseError(result.diagnostics());
    });
}
