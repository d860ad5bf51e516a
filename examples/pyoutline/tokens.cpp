// Python's tokens. Keywords and operators need no rule here: the grammar quotes them.
#include <string>
#include <string_view>

#include "python.hpp"

namespace pyoutline {
namespace {

// An f-string nests: text holds {fields}, and a field holds code and then a format, which is text
// again. Each level is a lexer state.
void add_f_string(plyx::Spec& g, const std::string& state, const std::string& quote) {
    const std::string mark = quote.substr(0, 1);
    const std::string plain = R"([^{}\\)" + mark + (quote == mark ? R"(\n])" : "]");
    const std::string escape = R"(\{\{|\}\}|\\N\{[-a-zA-Z0-9 ]+\}|\\[^{}]?)";

    g.state(state, plyx::exclusive);
    g.token("F_START", "(?:[fF][rR]?|[rR][fF])" + quote).push(state);
    g.token("F_END", quote).in(state).pop();
    g.token("F_TEXT", "(?:" + plain + "|" + escape + ")+|" + mark).in(state);
    g.token("FIELD_START", R"(\{)").in(state).push("field");
}

void add_fields(plyx::Spec& g) {
    g.state("field", plyx::inclusive);
    g.state("format", plyx::exclusive);
    g.token("FORMAT_START", ":=?").in("field").begin("format");  // `{x:=9}` is no assignment
    g.token("F_TEXT", "[^{}]+").in("format");
    g.token("FIELD_START", R"(\{)").in("format").push("field");
    g.token("FIELD_END", R"(\})").in("field format").pop();

    // Within brackets, ':' and '}' are code and do not end the field.
    g.state("brackets", plyx::inclusive);
    g.token("OPEN", R"([(\[{])", [](plyx::Lexeme& t) { t.type("'" + std::string(t.text()) + "'"); })
        .in("field brackets")
        .push("brackets");
    g.token("CLOSE", R"([)\]}])",
            [](plyx::Lexeme& t) { t.type("'" + std::string(t.text()) + "'"); })
        .in("brackets")
        .pop();
    g.token("ignore_BREAK", R"(\n)").in("field brackets");
}

void add_strings(plyx::Spec& g) {
    const std::string text = "[rRuU]?";
    const std::string bytes = "(?:[bB][rR]?|[rR][bB])";
    const std::string long_body = R"re((?:"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''))re";
    const std::string short_body = R"re((?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'))re";

    g.token("STRING", text + long_body);
    g.token("BYTES", bytes + long_body);
    g.token("ignore_UNCLOSED", "(?:" + text + "|" + bytes + R"re()(?:"""|'''))re",
            [](plyx::Lexeme& t) {
                t.resize(t.text().size() + t.rest().size());
                t.fail("this triple-quoted string is never closed");
            });
    g.token("STRING", text + short_body);
    g.token("BYTES", bytes + short_body);
}

void add_numbers(plyx::Spec& g) {
    const std::string digits = "[0-9](?:_?[0-9])*";
    const std::string exponent = "(?:[eE][-+]?" + digits + ")";
    const std::string point = "(?:" + digits + R"(\.(?:)" + digits + R"()?|\.)" + digits + ")";

    g.token("NUMBER", "0[xX](?:_?[0-9a-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+");
    g.token("IMAGINARY", "(?:" + point + "|" + digits + ")" + exponent + "?[jJ]");
    g.token("NUMBER", point + exponent + "?|" + digits + exponent);
    g.token("NUMBER", "[1-9](?:_?[0-9])*|0(?:_?0)*");
}

// `match` is a keyword if it starts a line that ends with a colon. To see the end of the line, this
// runs the lexer on the rest of the text; that run has an empty Reader, and looks no further.
bool starts_match_statement(const plyx::Lexeme& t, Reader& reader) {
    if (t.text() != "match" || reader.lexer == nullptr) return false;
    const std::string_view before = reader.source->text({0, t.span().begin});
    const std::size_t previous = before.find_last_not_of(" \t\f");
    if (previous != std::string_view::npos && before[previous] != '\n') return false;
    if (before.size() < reader.looked_until) return false;

    std::string_view last;
    for (const plyx::Token& token : reader.lexer->try_tokenize(t.rest())) {
        if (token.symbol() == "NEWLINE") break;
        last = token.text();
        reader.looked_until = t.span().end + token.span().end;
    }
    return last == ":";
}

void add_names(plyx::Spec& g) {
    // A name may hold combining marks, which \w leaves out. These blocks have them.
    const std::string rest =
        R"([\w\xb7\u0300-\u1dff\u20d0-\u20f0\ua800-\uabff\ufe00-\ufe2f\U000e0100-\U000e01ef]*)";
    g.token("MATCH", "match" + rest, [](plyx::Lexeme& t, Context reader) {
        if (!starts_match_statement(t, *reader)) t.type("NAME");
    });
    g.token("NAME", R"([^\W\d])" + rest);
}

}  // namespace

void add_tokens(plyx::Spec& g) {
    g.match(plyx::Match::ordered);
    g.flags("dotall");

    add_fields(g);
    add_f_string(g, "long_double", R"(""")");
    add_f_string(g, "long_single", "'''");
    add_f_string(g, "double", R"(")");
    add_f_string(g, "single", "'");
    add_strings(g);
    add_numbers(g);
    add_names(g);

    // A quoted terminal would win over the rules of a field; these yield to them.
    g.token("WALRUS", ":=");
    g.literals("()[]{}:");

    g.ignore(" \t\f");
    g.token("ignore_COMMENT", R"(#[^\n]*)");
    g.token("ignore_CONTINUATION", R"(\\\n)");
    g.token("NEWLINE", R"(\n)");
    g.indent("NEWLINE INDENT DEDENT");

    g.display("MATCH", "'match'");
    g.display("WALRUS", "':='");
    g.display("F_START", "an f-string");
    g.display("FIELD_START", "'{'");
    g.display("FIELD_END", "'}'");
    g.display("FORMAT_START", "':'");
}

}  // namespace pyoutline
