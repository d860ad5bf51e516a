// C code as a row of tokens, and ways to take such a row apart.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace plyx::detail::flex {

// Each token is a view of the code. A line for the preprocessor is one token.
using CTokens = std::vector<std::string_view>;
using CSpan = std::span<const std::string_view>;

struct CText {
    CTokens tokens;
    CTokens comments;
};

CText read_c(std::string_view code);

// Such as "ifdef", for a token that is a line for the preprocessor. It is empty for any other.
std::string_view directive_name(std::string_view token);

bool is_c_name(std::string_view token);
bool is_any_of(std::string_view token, std::initializer_list<std::string_view> choices);
bool is_exactly(CSpan tokens, std::initializer_list<std::string_view> expected);

// The index after the token at `index`, or after its partner if it opens a bracket.
std::size_t skip_balanced(CSpan tokens, std::size_t index);
// The index of the first `token` that no bracket encloses, or else the size.
std::size_t find_outside_brackets(CSpan tokens, std::string_view token);
// Splits the tokens at the commas that no bracket encloses.
std::vector<CSpan> split_at_commas(CSpan tokens);
CSpan without_parentheses(CSpan tokens);
// Whether the name at `index` is given a value there.
bool is_assigned_at(CSpan tokens, std::size_t index);

}  // namespace plyx::detail::flex
