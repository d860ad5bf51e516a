// The pieces of C code, as far as one must know them to find where the code ends.
#pragma once

#include "support/text/peg.hpp"

namespace plyx::detail::c_syntax {

using namespace peg;

// clang-format off
// A backslash at the end of a line joins it to the next, even inside `/*`.
struct Splice : seq<one<'\\'>, star<blank>, eol> {};
template <char First, char Second> using Pair = seq<one<First>, star<Splice>, one<Second>>;

struct BlockComment : seq<at<Pair<'/', '*'>>,
    Must<seq<Pair<'/', '*'>, until<Pair<'*', '/'>>>, "this comment is never closed">> {};
struct LineComment : seq<Pair<'/', '/'>, until<at<eolf>, sor<Splice, any>>> {};
struct Comment : sor<BlockComment, LineComment> {};

template <char Quote> using Quoted =
    seq<one<Quote>, star<sor<Splice, seq<one<'\\'>, any>, not_one<Quote, '\n'>>>, one<Quote>>;
struct Literal : sor<Quoted<'\''>, Quoted<'"'>> {};
// It may hold a quote: 1'000.
struct Number : seq<digit, star<opt<one<'\''>>, alnum>> {};

struct Piece : sor<Comment, Literal, Number, identifier, Pair<'<', '<'>, any> {};
// clang-format on

}  // namespace plyx::detail::c_syntax
