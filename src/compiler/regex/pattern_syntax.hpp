// The grammar of Python's patterns. It is flat: the reader keeps the groups that are open.
#pragma once

#include "compiler/regex/pattern_reader.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail::pattern_syntax {

using namespace peg;
using R = PatternReader;

// clang-format off
struct Character : sor<Do<any, &R::reads_bytes>, Utf8<is_anything>> {};
struct Braced : seq<one<'{'>, until<one<'}'>, not_one<'{', '\\', '[', ']'>>> {};
template <class Digits> using Escape = seq<one<'\\'>, Must<sor<
    seq<one<'x'>, rep_opt<2, xdigit>>, seq<one<'u'>, rep_opt<4, xdigit>>, seq<one<'U'>, rep_opt<8, xdigit>>,
    seq<one<'N', 'p', 'P'>, Braced>, Digits, Character>, "the pattern ends in a backslash">>;
struct OctalOrGroup : sor<seq<one<'0'>, rep_opt<2, odigit>>, rep<3, odigit>, seq<digit, opt<digit>>> {};

struct Member : sor<Escape<seq<odigit, rep_opt<2, odigit>>>, Character> {};
struct ClassItem : seq<Do<Member, &R::add_class_member>,
    opt<one<'-'>, not_at<one<']'>>, Do<Member, &R::end_class_range>>> {};
struct Class : seq<at<one<'['>>, Must<
    seq<Do<seq<one<'['>, opt<one<'^'>>>, &R::open_class>, ClassItem,
        until<Do<one<']'>, &R::close_class>, ClassItem>>,
    "this class is never closed: for the character, write \\[">> {};

struct Counts : seq<one<'{'>, not_at<one<'}'>>, star<digit>, opt<one<','>, star<digit>>, one<'}'>> {};
struct Quantifier : seq<sor<one<'*', '+', '?'>, Counts>, opt<one<'?', '+'>>> {};

template <char... Rest> using Opening = string<'(', '?', Rest...>;
struct Flags : seq<Opening<>, not_at<one<'P'>>, sor<
    seq<star<alpha>, one<'-'>, plus<alpha>, one<':'>>, seq<plus<alpha>, one<':', ')'>>>> {};
struct Call : seq<Opening<>, sor<one<'R'>, plus<digit>, seq<sor<one<'&'>, string<'P', '>'>>, star<not_one<')'>>>>, one<')'>> {};
struct Extension : seq<at<Opening<>>, Must<sor<
    Do<seq<Opening<>, sor<one<':', '>', '=', '!'>, seq<one<'<'>, one<'=', '!'>>>>, &R::open_extension>,
    Do<seq<Opening<'P', '<'>, until<one<'>'>>>, &R::open_capture>,
    Do<seq<Opening<'P', '='>, until<one<')'>>>, &R::add_named_reference>,
    Do<seq<Opening<'('>, until<one<')'>>>, &R::open_conditional>,
    seq<Opening<'#'>, until<one<')'>, sor<seq<one<'\\'>, any>, any>>>,
    Do<Call, &R::add_call>,
    Do<Flags, &R::set_flags>>,
    "after (? comes one of : = ! <= <! > P<name> P=name) R) &name) (group) #comment) or flags">> {};

struct Blank : sor<Do<space, &R::is_verbose>,
    seq<Do<one<'#'>, &R::is_verbose>, until<sor<one<'\n'>, eof>, sor<seq<one<'\\'>, any>, any>>>> {};

struct Piece : sor<Blank, Class, Extension,
    Do<one<'('>, &R::open_capture>,
    Do<one<')'>, &R::close_group>,
    Do<one<'|'>, &R::add_choice>,
    Do<Quantifier, &R::add_repeat>,
    Do<one<'.', '^', '$'>, &R::add_special>,
    Do<Escape<OctalOrGroup>, &R::add_escape>,
    Do<Character, &R::add_character>> {};
struct Whole : seq<star<Piece>, Do<eof, &R::finish>> {};
// clang-format on

}  // namespace plyx::detail::pattern_syntax
