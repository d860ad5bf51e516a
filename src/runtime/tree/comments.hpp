// Finds the comments among the text that the lexer has dropped, and tells which of them belong to a
// place in the input. Typed trees and actions both get their comments from here.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plyx/comments.hpp"
#include "runtime/input/parse_context.hpp"

namespace plyx::detail {

bool is_blank_text(std::string_view text);

// The comments among `dropped`, which is in the order of `text`. They point into `text`.
std::vector<Comment> find_comments(std::string_view text,
                                   std::span<const ParseContext::Trivia> dropped);

// The comments on the lines just before `offset`. They end at a blank line, and leave out a comment
// that follows a token on its line, since that one is about the token.
//
//     a = 1  # no: it trails `a = 1`
//     # yes
//     # yes
//     b = 2
std::span<const Comment> leading_comments(std::string_view text, std::span<const Comment> all,
                                          std::size_t offset);

// The comment that ends the last line of `span`, if only blanks, a comma or a semicolon, and other
// comments lie between the two.
std::optional<Comment> trailing_comment(std::string_view text, std::span<const Comment> all,
                                        Span span);

// Finds the `leading_comments` during a parse, for an action. The context must keep trivia, and the
// whole text.
Comments comments_before(const ParseContext& context, std::size_t offset);

}  // namespace plyx::detail
