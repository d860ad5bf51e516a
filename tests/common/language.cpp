#include "common/language.hpp"

namespace plyx::test {

Spec spec_of(std::string plyx_file) {
    return Spec::load(Source("test.plyx", std::move(plyx_file)));
}

std::string tokens_of(const Lexer& lexer, std::string_view input) {
    std::string text;
    TokenRange tokens = lexer.try_tokenize(input);
    for (const Token& token : tokens)
        text += (text.empty() ? "" : " ") + token.symbol() + ':' + std::string(token.text());
    for (const Diagnostic& error : tokens.diagnostics()) text += " !" + places_of({error});
    return text;
}

std::string shape_of(const Tree& tree) {
    std::string text;
    tree.walk(
        [&](Tree::Node node) {
            if (!text.empty()) text += ' ';
            text += node.is_token() ? std::string(node.text()) : '(' + node.symbol();
        },
        [&](Tree::Node node) { text += node.is_token() ? "" : ")"; });
    return text;
}

std::string places_of(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& one : diagnostics) {
        text += (text.empty() ? "" : ", ") + std::to_string(one.line) + ':' +
                std::to_string(one.column) + ' ' + one.code;
    }
    return text;
}

void check_says(const std::vector<Diagnostic>& diagnostics, std::string_view part) {
    const std::string said = Error(diagnostics).what();
    CHECK_MESSAGE(said.find(part) != std::string::npos, "expected: ", std::string(part),
                  "\nsaid: ", said);
}

}  // namespace plyx::test
