#include "python.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace pyoutline {

plyx::Parser<void> make_parser() {
    plyx::Spec g;
    add_tokens(g);
    add_statements(g);
    add_definitions(g);
    add_expressions(g);
    add_arguments(g);
    return g.build();
}

Outline read_outline(const plyx::Parser<void>& parser, const plyx::Source& source,
                     bool with_calls) {
    const plyx::Lexer lexer = parser.lexer();
    Reader reader{.source = &source, .lexer = &lexer, .wants_calls = with_calls};
    parser.parse(source, {.env = &reader});
    return std::move(reader.outline);
}

std::string Reader::one_line(plyx::Span span) const {
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    const std::string_view text = source->text(span);
    if (std::ranges::none_of(text, is_control)) return std::string(text);

    std::string line;
    std::size_t end = 0;
    for (const plyx::Token& token : lexer->try_tokenize(text)) {
        if (token.text().empty() || token.symbol() == "NEWLINE") continue;
        if (token.offset() != end) line += ' ';
        line += token.text();
        end = token.span().end;
    }
    std::ranges::replace_if(line, is_control, ' ');
    return line;
}

}  // namespace pyoutline
