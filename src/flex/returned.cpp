#include "flex/returned.hpp"

#include <algorithm>
#include <cctype>

#include "notation/c_literal.hpp"

namespace plyx::detail::flex {
namespace {

using ReturnedKind = Returned::Kind;

// Past these, a value counts as unknown.
constexpr std::size_t max_expression_depth = 12;
constexpr std::size_t max_expressions = 1000;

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

// `NAME` of `yy::parser::token::NAME`, and what follows it.
CSpan without_qualifiers(CSpan expression) {
    if (expression.size() > 1 && expression[0] == "::") expression = expression.subspan(1);
    while (expression.size() > 2 && expression[1] == "::") expression = expression.subspan(2);
    return expression;
}

bool is_first_byte(CSpan expression) {
    return is_exactly(expression, {"yytext", "[", "0", "]"}) ||
           is_exactly(expression, {"*", "yytext"}) ||
           is_exactly(expression, {"YYText", "(", ")", "[", "0", "]"}) ||
           is_exactly(expression, {"*", "YYText", "(", ")"});
}

Returned value_of(std::string_view token, const Helpers& helpers) {
    if (is_any_of(token, {"0", "YY_NULL", "'\\0'"})) return {ReturnedKind::end_of_input};
    if (token.size() > 2 && token[0] == '\'')
        return {ReturnedKind::character, c_literal_value(token)};
    const bool is_number = std::isdigit(static_cast<unsigned char>(token[0])) != 0;
    const bool is_constant =
        is_c_name(token) && !token.starts_with("yy") && !helpers.is_variable(token);
    return is_number || is_constant ? Returned{ReturnedKind::name, std::string(token)} : Returned{};
}

}  // namespace

bool sets_token_value(CSpan expression) {
    const std::size_t sign = find_outside_brackets(expression, "=");
    const auto name = std::ranges::find_if(expression.first(sign), is_c_name);
    if (name == expression.first(sign).end() || !name->ends_with("lval")) return false;
    return sign < expression.size() || std::ranges::any_of(expression, [](std::string_view token) {
               return is_any_of(token, {"emplace", "build"});
           });
}

void Returns::add(const Returned& value) {
    if (value.kind == ReturnedKind::unknown) is_whole = false;
    if (std::ranges::count(values, value) == 0) values.push_back(value);
}

void Returns::add_expression(CSpan expression, const Helpers& helpers, std::size_t depth) {
    expression = without_qualifiers(without_cast(expression));
    const std::size_t size = expression.size();
    if (size == 0 || depth > max_expression_depth || ++expressions_ > max_expressions)
        return add({});
    if (size == 1) return add(value_of(expression[0], helpers));
    if (is_first_byte(expression)) return add({ReturnedKind::first_byte});
    if (is_exactly(expression, {"-", "1"})) return add({ReturnedKind::end_of_input});

    const auto add_after = [&](std::size_t index) {
        add_expression(expression.subspan(index + 1), helpers, depth + 1);
    };
    if (const std::size_t comma = find_outside_brackets(expression, ","); comma < size) {
        const bool is_value = sets_token_value(without_parentheses(expression.first(comma)));
        sets_value = sets_value || is_value;
        is_whole = is_whole && is_value;
        return add_after(comma);
    }
    const std::size_t question = find_outside_brackets(expression, "?");
    if (const std::size_t sign = find_outside_brackets(expression, "="); sign < question) {
        is_whole = is_whole && sets_token_value(expression);
        sets_value = true;
        return add_after(sign);
    }
    if (const std::size_t colon = find_outside_brackets(expression, ":");
        question < colon && colon < size) {
        is_whole = false;
        add_expression(expression.subspan(question + 1, colon - question - 1), helpers, depth + 1);
        return add_after(colon);
    }
    if (size > 2 && expression[1] == "(" && skip_balanced(expression, 1) == size)
        return add_call(expression[0], expression.subspan(2, size - 3), helpers, depth);
    add({});
}

void Returns::add_call(std::string_view name, CSpan arguments, const Helpers& helpers,
                       std::size_t depth) {
    const Helper* function = helpers.function(name);
    constexpr std::string_view maker = "make_";  // of Bison's C++ parsers
    if (name.starts_with(maker) && name.size() > maker.size() && (!function || depth > 0)) {
        // The last argument may be only the location.
        sets_value = sets_value || split_at_commas(arguments).size() > 1 ||
                     std::ranges::count(arguments, "yytext") != 0;
        return add({ReturnedKind::name, std::string(name.substr(maker.size()))});
    }
    is_whole = false;
    if (!function || !function->is_certain) return add({});
    const CTokens body = helpers.expand(function->body);
    CTokens unchanged = function->parameters;
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (is_assigned_at(body, i)) std::ranges::replace(unchanged, body[i], std::string_view());
    }
    const std::size_t before = expressions_;
    add_all_in(with_arguments(body, unchanged, split_at_commas(arguments)), helpers, depth + 1);
    if (expressions_ == before) add({});
}

void Returns::add_all_in(CSpan code, const Helpers& helpers, std::size_t depth) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == "yyterminate") add({ReturnedKind::end_of_input});
        if (code[i] != "return") continue;
        const CSpan rest = code.subspan(i + 1);
        const std::size_t size = find_outside_brackets(rest, ";");
        add_expression(rest.first(size), helpers, depth);
        i += size;
    }
}

}  // namespace plyx::detail::flex
