#include "tools/flex/c_idioms.hpp"

#include <algorithm>
#include <cctype>

#include "frontend/syntax/c_literal.hpp"
#include "support/text/peg.hpp"
#include "support/text/utf8.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::flex {
namespace {

bool is_type_name(CSpan tokens) {
    return !tokens.empty() && std::ranges::all_of(tokens, [](std::string_view token) {
        return is_c_name(token) || token == "::";
    });
}

CSpan without_cast(CSpan expression) {
    expression = without_parentheses(expression);
    if (expression.size() < 3) return expression;
    if (expression.size() == 3 && expression[0] == "{") return expression.subspan(1, 1);
    if (expression[0] == "static_cast") {
        const std::size_t operand = find_outside_brackets(expression, "(");
        if (skip_balanced(expression, operand) != expression.size()) return expression;
        return without_parentheses(expression.subspan(operand));
    }
    const std::size_t operand = skip_balanced(expression, 0);
    const bool is_cast = expression[0] == "(" && operand < expression.size() &&
                         is_type_name(expression.subspan(1, operand - 2));
    return is_cast ? without_parentheses(expression.subspan(operand)) : expression;
}

}  // namespace

std::optional<CCall> as_call(CSpan expression) {
    bool is_member = false;
    for (std::size_t i = 0; i < expression.size();) {
        const std::string_view token = expression[i];
        const std::size_t next = skip_balanced(expression, i);
        if (token == "(" && next == expression.size() && next - i >= 2) {
            if (i == 0 || !is_c_name(expression[i - 1])) break;
            return CCall{expression[i - 1], expression.subspan(i + 1, next - i - 2), is_member};
        }
        const bool starts_declaration = i > 0 && is_c_name(token) && is_c_name(expression[i - 1]);
        if (starts_declaration || !(is_c_name(token) || is_any_of(token, {".", "->", "::", "("})))
            break;
        is_member = is_member || is_any_of(token, {".", "->"});
        i = next;
    }
    return std::nullopt;
}

CSpan bare_value(CSpan expression) {
    expression = without_cast(expression);
    if (expression.size() > 1 && expression[0] == "::") expression = expression.subspan(1);
    while (expression.size() > 2 && expression[1] == "::") expression = expression.subspan(2);
    return expression;
}

CTokens without_lambdas(CSpan code) {
    CTokens rest;
    for (std::size_t i = 0; i < code.size();) {
        // A `[` after an operand is a subscript.
        if (code[i] == "[" && (i == 0 || is_any_of(code[i - 1], {"=", "(", ","}))) {
            i = skip_balanced(code, i + find_outside_brackets(code.subspan(i), "{"));
        } else {
            rest.push_back(code[i++]);
        }
    }
    return rest;
}

bool is_first_byte(CSpan expression) {
    return is_exactly(expression, {"yytext", "[", "0", "]"}) ||
           is_exactly(expression, {"*", "yytext"}) ||
           is_exactly(expression, {"YYText", "(", ")", "[", "0", "]"}) ||
           is_exactly(expression, {"*", "YYText", "(", ")"});
}

bool sets_token_value(CSpan expression) {
    const std::size_t sign = find_outside_brackets(expression, "=");
    const auto name = std::ranges::find_if(expression.first(sign), is_c_name);
    if (name == expression.first(sign).end() || !name->ends_with("lval")) return false;
    return sign < expression.size() || std::ranges::any_of(expression, [](std::string_view token) {
               return is_any_of(token, {"emplace", "build"});
           });
}

bool only_tracks_place(CSpan statement) {
    const auto target = std::ranges::find_if(statement, is_c_name);
    return target != statement.end() && is_any_of(*target, {"yylineno", "yycolumn", "yylloc"});
}

bool is_in_capitals(std::string_view token) {
    return is_c_name(token) &&
           std::ranges::none_of(token, [](unsigned char byte) { return std::islower(byte) != 0; });
}

bool is_error_function(std::string_view name) {
    const std::string word = in_lower_case(name);
    const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
    if (has("clear") || has("reset") || has("strerror")) return false;
    return has("error") || has("fatal") || word.ends_with("err") ||
           is_any_of(word, {"exit", "_exit", "abort", "die", "panic", "fail", "errx", "ereport"});
}

std::string message_in(CSpan code) {
    const auto literal = std::ranges::find_if(
        code, [](std::string_view token) { return token.size() > 2 && token[0] == '"'; });
    if (literal == code.end()) return "";
    std::string message;
    try {
        message = c_literal_value(*literal);
    } catch (const Unreadable&) {
        return "";  // flex does not read the strings of an action, so this is no error
    }
    const std::size_t directive = message.find('%');
    const char* const loose_end = directive == std::string::npos ? " \n:" : " \n:'\"`(<[";
    message.resize(std::min(directive, message.size()));
    message.resize(message.find_last_not_of(loose_end) + 1);
    return find_invalid_utf8(message) ? "" : message;
}

}  // namespace plyx::detail::flex
