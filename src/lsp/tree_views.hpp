// What an editor shows of a tree with trivia.
#pragma once

#include <cstddef>
#include <vector>

#include "lsp/service.hpp"
#include "lsp/styles.hpp"
#include "plyx/tree.hpp"

namespace plyx::detail::lsp {

std::vector<Colour> colours_of(const Tree& tree, const Styles& styles);
std::vector<Fold> folds_of(const Tree& tree, const Styles& styles);
std::vector<Heading> outline_of(const Tree& tree, const Styles& styles);
std::vector<Span> spans_around(const Tree& tree, std::size_t offset);

}  // namespace plyx::detail::lsp
