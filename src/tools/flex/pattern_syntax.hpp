// The grammar of flex's patterns. It is flat, because flex pastes a definition into the text: the
// reader keeps track of the groups.
#pragma once

#include "frontend/syntax/c_syntax.hpp"
#include "support/text/peg.hpp"
#include "tools/flex/pattern_reader.hpp"

namespace plyx::detail::flex::syntax {

using namespace peg;
using P = PatternReader;

// clang-format off
struct Name : seq<identifier_first, star<sor<identifier_other, one<'-'>>>> {};
struct Escape : seq<one<'\\'>, sor<seq<range<'0', '7'>, rep_opt<2, range<'0', '7'>>>,
    seq<one<'x'>, xdigit, opt<xdigit>>, not_one<'\n'>>> {};
struct Character : sor<Escape, not_one<'\n'>> {};

struct String : seq<at<one<'"'>>, Must<seq<Do<one<'"'>, &P::open_string>,
    until<Do<one<'"'>, &P::close_string>, Do<Character, &P::add_character>>>,
    "this string is never closed">> {};

struct PosixClass : seq<string<'[', ':'>, opt<one<'^'>>, plus<alpha>, string<':', ']'>> {};
struct Dash : seq<one<'-'>, not_at<one<']', '\n'>>> {};
struct Member : sor<Do<PosixClass, &P::add_posix_class>,
    seq<at<Character, Dash>, Do<Character, &P::start_range>, Dash,
        Must<seq<not_at<sor<PosixClass, Dash>>, Do<Character, &P::end_range>>,
            "a range ends with one character">>,
    Do<Character, &P::add_member>> {};
struct LaterMember : if_then_else<at<Dash>, Fail<"this '-' starts no range: put it last">, Member> {};
struct Class : seq<at<one<'['>>, Must<seq<Do<seq<one<'['>, opt<one<'^'>>>, &P::open_class>, Member,
    until<Do<one<']'>, &P::close_class>, LaterMember>>, "this class is never closed">> {};

struct Ignored : seq<Do<success, &P::skips_blanks>, sor<space, c_syntax::BlockComment>> {};
struct Extension : seq<at<string<'(', '?'>>, Do<success, &P::has_extensions>, Must<sor<
    seq<string<'(', '?', '#'>, until<one<')'>>>,
    Do<seq<any, any, star<one<'i', 's', 'x', '-'>>, one<':'>>, &P::open_group>>,
    "expected a comment, or the flags i, s and x before ':'">> {};
struct Reference : seq<one<'{'>, Name, one<'}'>> {};
struct Braces : sor<Do<Reference, &P::add_reference>,
    Do<seq<one<'{'>, plus<digit>, opt<one<','>, star<digit>>, one<'}'>>, &P::add_repeat>,
    Do<seq<one<'{'>, one<'-', '+'>, one<'}'>, star<Ignored>, Must<Class, "expected a class">>,
        &P::combine_classes>,
    seq<at<one<'{', '}'>>, Fail<"a brace holds a name or a count: quote it to match one">>> {};
struct EndOfFile : TAO_PEGTL_ISTRING("<<EOF>>") {};

struct Element : sor<Ignored, String, Class, Extension, Braces,
    Do<one<'('>, &P::open_group>, Do<one<')'>, &P::close_group>, Do<one<'|'>, &P::add_choice>,
    Do<one<'*', '+', '?'>, &P::add_repeat>, Do<one<'.'>, &P::add_dot>,
    Do<one<'/'>, &P::start_context>, Do<one<'$'>, &P::mark_line_end>,
    seq<at<EndOfFile>, Fail<"<<EOF>> is a whole pattern">>,
    seq<not_at<blank>, Do<Character, &P::add_character>>> {};
struct Elements : seq<opt<Do<one<'^'>, &P::mark_line_start>>, star<Element>> {};
struct DefinedText : seq<Elements,
    Must<eof, "a definition runs to the end of its line, and a blank in it needs quotes">> {};
// clang-format on

}  // namespace plyx::detail::flex::syntax
