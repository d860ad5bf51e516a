// The grammar of Bison files. Code is skipped, whatever it holds.
#pragma once

#include "frontend/syntax/bison_reader.hpp"
#include "frontend/syntax/c_syntax.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail::bison_syntax {

using namespace peg;
using R = RuleReader;
using B = BisonReader;

// clang-format off
// Outside code, a backslash joins no lines.
struct Comment : sor<seq<two<'/'>, until<at<eolf>>>, c_syntax::BlockComment> {};
struct LineMark : seq<TAO_PEGTL_STRING("#line"), plus<blank>, digit, until<at<eolf>>> {};
struct Blank : star<sor<space, one<','>, Do<Comment, &B::add_comment>, LineMark>> {};
template <class Rule> using Next = seq<Blank, Rule>;
template <class Rule, Text Message> using Need = Next<Must<Rule, Message>>;

struct Literal : sor<c_syntax::Literal, seq<at<one<'\'', '"'>>, Fail<"this string is never closed">>> {};
struct Name : seq<sor<identifier_first, one<'.'>>, star<sor<identifier_other, one<'.', '-'>>>> {};
struct Number : seq<digit, star<alnum>> {};

// The reader counts the brackets, so that nesting needs no recursion.
template <char Open, char Close, class Piece> using Nested = seq<Do<one<Open>, &B::open_first>,
    until<Do<one<Close>, &B::close_last>, sor<Do<one<Open>, &B::open_another>, Piece>>>;
struct CodePiece : sor<Do<c_syntax::Pair<'<', '%'>, &B::open_another>,
    Do<c_syntax::Pair<'%', '>'>, &B::close_inner>, c_syntax::Piece> {};
struct Code : seq<at<one<'{'>>, Must<Nested<'{', '}', CodePiece>, "this '{' is never closed">> {};
struct Tag : seq<at<one<'<'>>,
    Must<Nested<'<', '>', sor<string<'-', '>'>, any>>, "this '<' is never closed">> {};
struct Prologue : seq<at<string<'%', '{'>>,
    Must<until<string<'%', '}'>, c_syntax::Piece>, "this '%{' is never closed">> {};

struct Reference : opt<Next<one<'['>>, Need<Name, "expected a name">, Need<one<']'>, "expected ']'">> {};
struct UsedName : seq<Name, not_at<Reference, Next<one<':'>>>> {};
struct Symbol : sor<UsedName, Literal> {};

struct Argument : sor<
    seq<string<'_', '('>, Need<Do<Literal, &B::add_argument>, "expected a string">,
        Need<one<')'>, "expected ')'">>,
    Do<sor<Symbol, Number, Tag, Code>, &B::add_argument>, one<'='>> {};
struct Declaration : seq<one<'%'>, Do<Name, &B::open_declaration>,
    Do<star<Next<Argument>>, &B::close_declaration>> {};

template <class Spelling> using Key = seq<one<'%'>, Spelling, not_at<identifier_other>>;
struct Element : sor<
    seq<Do<Symbol, &B::add_rule_symbol>, Reference>,
    seq<opt<sor<Tag, string<'%', '?'>>, Blank>, Do<Code, &B::add_code>, Reference>,
    Do<Key<TAO_PEGTL_STRING("empty")>, &R::mark_empty>,
    seq<Key<TAO_PEGTL_STRING("prec")>,
        Need<Do<Symbol, &R::set_precedence>, "expected a terminal after %prec">>,
    seq<Key<TAO_PEGTL_STRING("dprec")>, Need<Do<Number, &R::set_priority>, "expected a number">>,
    seq<Key<TAO_PEGTL_STRING("merge")>, Need<Tag, "expected a function's name in '<' and '>'">>,
    seq<Key<sor<TAO_PEGTL_STRING("expect-rr"), TAO_PEGTL_STRING("expect")>>,
        Need<Number, "expected a number">>> {};
template <char Opener> using Body =
    seq<Do<one<Opener>, &R::open_alternative>, Do<star<Next<Element>>, &B::close_rule>>;
struct Production : seq<Do<Name, &R::name_rule>, Reference,
    Need<Body<':'>, "expected ':' after the name of a rule">, star<Next<sor<Body<'|'>, one<';'>>>>> {};

struct Placeholder : seq<Do<seq<one<'@'>, identifier, one<'@'>>, &B::skip_placeholder>> {};
struct Rules : seq<star<Next<sor<Production, Declaration, Placeholder, one<';'>>>>,
    Need<sor<two<'%'>, eof>, "expected a symbol, an action, '|', ';' or the next rule">> {};
struct File : seq<star<Next<sor<Prologue, Declaration, Placeholder, one<';'>>>>,
    Need<two<'%'>, "expected a declaration, or the '%%' before the rules">, Rules> {};
struct RuleStart : seq<Name, star<space>, one<':'>, not_at<one<':'>>> {};
// clang-format on

}  // namespace plyx::detail::bison_syntax
