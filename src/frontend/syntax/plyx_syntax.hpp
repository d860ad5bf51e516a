// The grammar of docstrings and of `.plyx` files. Blanks are skipped before a token, so that what
// a rule matches ends with its last token.
#pragma once

#include "frontend/syntax/plyx_reader.hpp"
#include "support/text/peg.hpp"
#include "support/text/unicode.hpp"

namespace plyx::detail::plyx_syntax {

using namespace peg;
using R = RuleReader;
using P = PlyxReader;

// clang-format off
struct Comment : seq<one<'#'>, star<not_one<'\r', '\n'>>> {};
struct Blank : star<sor<space, Comment>> {};
template <class Rule> using Next = seq<Blank, Rule>;
template <class Rule, Text Message> using Need = Next<Must<Rule, Message>>;

struct Letter : sor<identifier_other, seq<not_at<range<0, 0x7F>>, Utf8<continues_identifier>>> {};
struct Name : seq<identifier_first, star<Letter>, star<one<'-'>, plus<Letter>>> {};
template <class Spelling> using Key = seq<Spelling, not_at<Letter>>;
#define PLYX_KEY(text) Key<TAO_PEGTL_STRING(text)>

struct Escape : seq<one<'\\'>, any> {};
// A C++ string literal turns the terminal '\n' into a real line break.
template <char Quote> using ShortString = sor<
    seq<one<Quote>, plus<one<'\r', '\n'>>, one<Quote>>,
    seq<one<Quote>, star<sor<Escape, not_one<Quote, '\n'>>>, one<Quote>>>;
template <char Quote> using LongString = seq<three<Quote>, until<three<Quote>, sor<Escape, any>>>;
struct Unclosed : seq<at<one<'\'', '"'>>, Fail<"this string is never closed">> {};
struct Quoted : sor<ShortString<'\''>, ShortString<'"'>, Unclosed> {};
struct String : seq<opt<one<'r', 'R', 'u', 'U'>>,
    if_then_else<at<sor<three<'\''>, three<'"'>>>,
        sor<LongString<'\''>, LongString<'"'>, Unclosed>, Quoted>> {};

// Productions
struct Colon : sor<string<':', ':', '='>, one<':'>> {};
struct Arrow : string<'-', '>'> {};
// Skips from a `<` to its `>`, to see whether a name starts a new rule: `list<X> :`. The rules for
// arguments cannot serve, because they have actions, which must not run in a lookahead.
struct Angles : Balanced<'<', '>',
    sor<ShortString<'\''>, ShortString<'"'>, Comment, not_one<':', '='>>, max_nesting> {};
struct UsedName : seq<Name, not_at<Next<one<':', '='>>>, not_at<Next<Angles>, Next<one<':'>>>> {};
struct Symbol : sor<UsedName, Quoted> {};
struct Element;
struct Elements;
template <auto Close> using InAngles = seq<Do<one<'<'>, &R::open_group>,
    list<Need<Element, "expected a symbol or a group">, Next<Do<one<','>, &R::add_choice>>>,
    Need<Do<one<'>'>, Close>, "expected ',' or '>'; an argument of several items needs parentheses">>;
template <char Open, char Close, Text Message> using Group = seq<
    Do<one<Open>, &R::open_group>, Elements, star<Next<Do<one<'|'>, &R::add_choice>>, Elements>,
    Need<Do<one<Close>, &R::close_group>, Message>>;
struct Excluded : Need<Do<Symbol, &R::exclude>, "expected a terminal, or several as in ~(A | B)"> {};
struct Wildcard : sor<Do<one<'.'>, &R::open_wildcard>,
    seq<Do<one<'~'>, &R::open_wildcard>, Do<if_then_else<Next<one<'('>>,
        seq<list<Excluded, Next<one<'|'>>>, Need<one<')'>, "expected '|' or ')'">>, Excluded>,
        &R::close_wildcard>>> {};
struct Primary : sor<Do<Quoted, &R::add_symbol>, Wildcard,
    Do<PLYX_KEY("$eof"), &R::add_end_of_input>,
    seq<Do<UsedName, &R::add_symbol>, opt<Next<InAngles<&R::close_arguments>>>>,
    Group<'(', ')', "expected a symbol, '|' or ')'">,
    Group<'[', ']', "expected a symbol, '|' or ']'">,
    Group<'{', '}', "expected a symbol, '|' or '}'">> {};
struct Separator : seq<one<'%'>, not_at<alpha>,
    Need<Do<Primary, &R::add_separator>, "expected the separator after '%'">> {};
struct Suffix : sor<Do<one<'?'>, &R::add_suffix>, Do<PLYX_KEY("%lazy"), &R::mark_lazy>,
    seq<one<'@'>, Must<Do<Name, &R::set_label>, "expected a label after '@'">,
        opt<Next<at<one<'%'>, not_at<alpha>>>,
            Fail<"the label of a list follows its separator, as in x+ % ','@label">>>,
    seq<Do<one<'*', '+'>, &R::add_suffix>, opt<Next<Separator>>>> {};
struct Inserted : Do<seq<Do<PLYX_KEY("%insert"), &R::open_condition>, Need<one<'('>, "expected '('">,
    Need<Do<Primary, &R::add_operand>, "expected the terminal to insert, such as ';' in its quotes">,
    opt<Next<Do<PLYX_KEY("before"), &R::read_word>>,
        Need<Do<Primary, &R::add_separator>, "expected a terminal, or several as in (A | B)">>,
    Need<one<')'>, "expected `before` or ')'">>, &R::extend_item> {};
struct StartsFlags : at<one<'['>, Next<one<'+', '-'>>> {};
struct FlagList : Do<seq<list<Need<Do<seq<one<'+', '-'>, Name>, &R::add_flag>, "expected a flag, as in +In or -In">,
    Next<one<','>>>, Need<one<']'>, "expected ',' or ']'">>, &R::extend_item> {};
// Flags that touch an item are set for it. Any others are a guard.
struct SetFlags : seq<StartsFlags, one<'['>, FlagList> {};
struct Conditional : sor<seq<StartsFlags, Do<one<'['>, &R::open_condition>, FlagList>,
    Do<PLYX_KEY("%sameline"), &R::open_condition>,
    seq<Do<one<'!'>, &R::open_condition>,
        Need<Do<Primary, &R::add_operand>, "expected a symbol, or several as in !(a | b)">>> {};
struct Modifier : sor<
    seq<at<Arrow, Next<PLYX_KEY("fail")>, Next<one<'('>>>, Do<Arrow, &R::check_in_alternative>,
        Next<Do<Name, &R::read_word>>, Next<one<'('>>,
        Need<Do<String, &R::set_failure>, "expected the message, in quotes">,
        Need<one<')'>, "expected ')'">>,
    Do<PLYX_KEY("%empty"), &R::mark_empty>,
    seq<Do<Arrow, &R::check_in_alternative>,
        Need<Do<UsedName, &R::name_node>, "expected the name of a node after '->'">>,
    seq<Do<PLYX_KEY("%prec"), &R::check_in_alternative>,
        Need<Do<Symbol, &R::set_precedence>, "expected a terminal after %prec">>,
    seq<Do<PLYX_KEY("%assoc"), &R::check_in_alternative>,
        Need<Do<PLYX_KEY("right"), &R::mark_right_associative>, "expected `right` after %assoc">>,
    seq<Do<PLYX_KEY("%priority"), &R::check_in_alternative>,
        Need<Do<seq<opt<one<'-'>>, plus<digit>>, &R::set_priority>, "expected a number">>> {};
struct Element : seq<sor<Primary, Inserted>, star<sor<SetFlags, Next<Suffix>>>> {};
struct Elements : star<Next<sor<Modifier, Conditional, Element>>> {};
template <class Opener> using Body =
    seq<Do<Opener, &R::open_alternative>, Do<Elements, &R::close_alternative>>;
struct Production : seq<Do<Name, &R::name_rule>, opt<Next<InAngles<&R::close_parameters>>>,
    Need<Body<Colon>, "expected ':' after the name of a rule">,
    star<Next<Body<one<'|'>>>>, opt<Next<one<';'>>>> {};

// Directives
struct Outcome : seq<Arrow, Need<Do<Name, &P::set_outcome>, "expected a name after '->'">,
    opt<Next<one<'('>>, Need<Do<sor<Name, Quoted>, &P::set_operand>, "expected a terminal">,
        Need<one<')'>, "expected ')'">>> {};
struct DottedName : seq<UsedName, star<one<'.'>, Must<Name, "expected a label after '.'">>> {};
struct Arguments : seq<star<Next<Do<sor<String, DottedName, plus<digit>>, &P::add_argument>>>,
    opt<Next<Outcome>>> {};
struct WholeDirective : seq<one<'%'>,
    Must<Do<Name, &P::open_directive>, "expected a directive's name after '%'">,
    Do<Arguments, &P::close_directive>> {};

// Token rules
struct Term : sor<Do<String, &P::add_string>, Do<UsedName, &P::add_piece>,
    Do<success, &P::refuse_term>> {};
struct Value : seq<Term, star<Next<one<'+'>>, Next<Term>>> {};
struct Open : Need<one<'('>, "expected '('"> {};
struct KeywordPair : seq<Do<sor<Name, Quoted>, &P::add_keyword>, Need<one<'='>, "expected '='">,
    Need<Do<String, &P::set_keyword_text>, "expected the keyword's text, in quotes">> {};
struct Action : Need<sor<
    Do<sor<PLYX_KEY("emit"), PLYX_KEY("discard"), PLYX_KEY("pop"), PLYX_KEY("more")>, &P::add_action>,
    seq<Do<sor<PLYX_KEY("type"), PLYX_KEY("begin"), PLYX_KEY("push")>, &P::add_action>, Open,
        Need<Do<sor<Name, Quoted>, &P::set_action_argument>, "expected a name">,
        Need<one<')'>, "expected ')'">>,
    seq<Do<PLYX_KEY("fail"), &P::add_action>, Open,
        Need<Do<String, &P::set_message>, "expected the message, in quotes">,
        Need<one<')'>, "expected ')'">>,
    seq<Do<sor<PLYX_KEY("keywords"), PLYX_KEY("keywords_nocase")>, &P::open_keywords>, Open,
        opt<list_tail<Next<KeywordPair>, Next<one<','>>>>,
        Need<one<')'>, "expected NAME='text', ',' or ')'">>>,
    "expected emit, discard, type, begin, push, pop, more, fail, keywords or keywords_nocase"> {};
struct Assignment : seq<at<Name, Next<one<'='>>>, Do<Name, &P::open_assignment>, Next<one<'='>>,
    Next<Do<Value, &P::close_value>>,
    opt<Next<Do<Arrow, &P::check_is_token>>, list<Action, Next<one<','>>>>> {};

struct Docstring : seq<Need<Production, "expected a rule, as in `name : symbols`">,
    star<Next<Production>>,
    Need<eof, "expected a symbol, '|' or the next rule; a terminal such as '=' needs quotes">> {};
struct ArgumentList : seq<Arguments, Need<eof, "expected a name, or a quoted terminal such as '+'">> {};
struct OtherComment : seq<at<one<'/'>, one<'/', '*'>>, Fail<"a comment starts with '#'">> {};
struct File : seq<star<Next<sor<WholeDirective, Assignment, Production, OtherComment>>>,
    Need<eof, "expected a symbol, a rule, a token rule or a directive">> {};
// clang-format on
#undef PLYX_KEY

}  // namespace plyx::detail::plyx_syntax
