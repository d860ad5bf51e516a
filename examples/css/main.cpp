// css [FILE...]
//
// Prints the tokens of a style sheet. Three kinds of word are told apart by what follows them.
#include "common/inputs.hpp"

int main(int argc, char** argv) {
    plyx::Spec g;
    g.match(plyx::Match::ordered);
    g.ignore(" \t\r\n");
    g.token("SELECTOR", R"([a-zA-Z][a-zA-Z0-9]*(?=\s*\{))");
    g.token("RULE", R"([a-z-]+(?=\s*:))");
    g.token("RULE_VALUE", R"(\w+(?=\s*[;}]))");
    g.token("RULE_SET_START", R"(\{)");
    g.token("RULE_SET_END", R"(\})");
    g.token("RULE_DEFINITION", ":");
    g.token("RULE_END", ";");
    const plyx::Lexer css = g.build_lexer();

    return example::for_each_input({argv + 1, argv + argc}, [&](const plyx::Source& source) {
        for (const plyx::Token& token : css.tokenize(source)) {
            const bool is_word = token.text().find_first_of("{}:;") == std::string_view::npos;
            std::cout << "< " << token.symbol() << (is_word ? " , " : "")
                      << (is_word ? token.text() : "") << " >\n";
        }
    });
}
