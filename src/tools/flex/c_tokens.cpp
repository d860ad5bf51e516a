#include "tools/flex/c_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "frontend/syntax/c_syntax.hpp"

namespace plyx::detail::flex {
namespace c_text {

using namespace peg;

struct Reader {
    void add_token(std::string_view token) { text.tokens.push_back(token); }
    void add_comment(std::string_view comment) { text.comments.push_back(comment); }

    CText text;
};

// clang-format off
struct Directive : seq<one<'#'>, until<at<eolf>, sor<c_syntax::Splice, c_syntax::Piece>>> {};
struct Operator : sor<two<':'>, two<'+'>, two<'-'>, string<'-', '>'>,
    seq<one<'=', '!', '<', '>', '+', '-', '*', '/', '|', '&'>, one<'='>>> {};
struct Code : star<sor<space, c_syntax::Splice, Do<c_syntax::Comment, &Reader::add_comment>,
    Do<sor<two<'#'>, Directive, Operator, c_syntax::Piece>, &Reader::add_token>>> {};
// clang-format on

}  // namespace c_text

CText read_c(std::string_view code) {
    c_text::Reader reader;
    auto input = peg::input_of(code);
    try {
        peg::parse<c_text::Code, peg::CallReader, peg::ThrowUnreadable>(input, reader);
    } catch (const Unreadable& open_comment) {
        // flex copies such code unread, so it is no mistake in the scanner.
        reader.add_comment(
            code.substr(static_cast<std::size_t>(open_comment.at.data() - code.data())));
    }
    return std::move(reader.text);
}

std::string_view directive_name(std::string_view token) {
    if (!token.starts_with('#')) return {};
    const CTokens words = read_c(token.substr(1)).tokens;
    return words.empty() ? std::string_view() : words[0];
}

bool is_c_name(std::string_view token) {
    return token[0] == '_' || std::isalpha(static_cast<unsigned char>(token[0])) != 0;
}

bool is_any_of(std::string_view token, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, token) != choices.end();
}

bool is_exactly(CSpan tokens, std::initializer_list<std::string_view> expected) {
    return std::ranges::equal(tokens, expected);
}

std::size_t skip_balanced(CSpan tokens, std::size_t index) {
    std::size_t depth = 0;
    while (index < tokens.size()) {
        const std::string_view token = tokens[index++];
        if (is_any_of(token, {"(", "[", "{"})) ++depth;
        if (is_any_of(token, {")", "]", "}"}) && depth > 0) --depth;
        if (depth == 0) break;
    }
    return index;
}

std::size_t find_outside_brackets(CSpan tokens, std::string_view token) {
    std::size_t index = 0;
    while (index < tokens.size() && tokens[index] != token) index = skip_balanced(tokens, index);
    return index;
}

std::vector<CSpan> split_at_commas(CSpan tokens) {
    std::vector<CSpan> parts;
    while (!tokens.empty()) {
        const std::size_t comma = find_outside_brackets(tokens, ",");
        parts.push_back(tokens.first(comma));
        tokens = tokens.subspan(std::min(comma + 1, tokens.size()));
    }
    return parts;
}

CSpan without_parentheses(CSpan tokens) {
    for (std::size_t depth = 0; depth < max_nesting; ++depth) {
        if (tokens.size() < 2 || tokens[0] != "(" || skip_balanced(tokens, 0) != tokens.size())
            break;
        tokens = tokens.subspan(1, tokens.size() - 2);
    }
    return tokens;
}

bool is_assigned_at(CSpan tokens, std::size_t index) {
    const std::string_view before = index > 0 ? tokens[index - 1] : "";
    const std::string_view after = index + 1 < tokens.size() ? tokens[index + 1] : "";
    return !is_any_of(before, {".", "->"}) &&
           (is_any_of(before, {"++", "--"}) ||
            is_any_of(after, {"=", "+=", "-=", "*=", "/=", "|=", "&=", "++", "--"}));
}

}  // namespace plyx::detail::flex
