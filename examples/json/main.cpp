// json [FILE...]
//
// Reads JSON by RFC 8259 into a typed value, and prints that with no white space.
#include <charconv>

#include "common/inputs.hpp"
#include "value.hpp"

namespace {

unsigned take_hex(std::string_view& escapes) {
    unsigned unit = 0;
    std::from_chars(&escapes[2], escapes.data() + 6, unit, 16);
    escapes.remove_prefix(6);
    return unit;
}

void append_utf8(std::string& text, unsigned code) {
    const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((tail == 0 ? 0 : 0xFF80 >> tail) | code >> 6 * tail);
    for (unsigned i = tail; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

// The pattern has checked the form of each escape.
std::string string_value(plyx::Lexeme& t) {
    std::string_view rest = t.text().substr(1, t.text().size() - 2);
    std::string value;
    for (std::size_t plain = 0; (plain = rest.find('\\')) != std::string_view::npos;) {
        value += rest.substr(0, plain);
        rest.remove_prefix(plain);
        if (rest[1] != 'u') {
            value += "\"\\/\b\f\n\r\t"[std::string_view("\"\\/bfnrt").find(rest[1])];
            rest.remove_prefix(2);
            continue;
        }
        unsigned code = take_hex(rest);
        if (code >= 0xD800 && code < 0xE000) {
            const unsigned low = code < 0xDC00 && rest.starts_with("\\u") ? take_hex(rest) : 0;
            if (low < 0xDC00 || low >= 0xE000) {
                t.fail("this string has half of a surrogate pair");
                break;
            }
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        append_utf8(value, code);
    }
    return value += rest;
}

plyx::Parser<Value> make_json_parser() {
    plyx::Spec g;
    g.ignore(" \t\r\n");
    g.token("STRING", R"re("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")re",
            string_value);
    g.token<double>("NUMBER", R"(-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)");
    g.display("STRING", "a string");
    g.display("NUMBER", "a number");

    g.rule("value : '{' member* % ',' '}'",
           [](Value::Object members) { return Value(std::move(members)); });
    g.rule("value : '[' value* % ',' ']'",
           [](Value::Array elements) { return Value(std::move(elements)); });
    g.rule("value : STRING", [](std::string text) { return Value(std::move(text)); });
    g.rule("value : NUMBER", [](double number) { return Value(number); });
    g.rule("value : 'true' | 'false'", [](std::string_view word) { return Value(word == "true"); });
    g.rule("value : 'null'", [] { return Value(nullptr); });
    g.rule("member : STRING ':' value", [](std::string name, Value value) {
        return Value::Member{std::move(name), std::move(value)};
    });
    return g.build<Value>();
}

}  // namespace

int main(int argc, char** argv) {
    const plyx::Parser<Value> json = make_json_parser();
    return example::for_each_input({argv + 1, argv + argc}, [&](const plyx::Source& source) {
        std::cout << json.parse(source) << '\n';
    });
}
