// The grammar of ANTLR 4's files. Blanks are skipped before a token, so that what a rule matches
// ends with its last token.
#pragma once

#include "frontend/antlr/g4_reader.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail::antlr::g4_syntax {

using namespace peg;
using R = G4Reader;

// clang-format off
struct LineComment : seq<two<'/'>, star<not_one<'\n'>>> {};
struct BlockComment : seq<string<'/', '*'>, until<string<'*', '/'>>> {};
struct Comment : sor<LineComment, BlockComment,
    seq<at<string<'/', '*'>>, Fail<"this comment is never closed">>> {};
struct Blank : star<sor<space, Do<Comment, &R::add_comment>>> {};
template <class Rule> using Next = seq<Blank, Rule>;
template <class Rule, Text Message> using Need = Next<Must<Rule, Message>>;

struct Letter : sor<identifier_other, seq<not_at<range<0, 0x7F>>, Utf8<is_anything>>> {};
struct Name : seq<alpha, star<Letter>> {};
struct DottedName : list<Name, one<'.'>> {};
#define PLYX_KEY(text) seq<TAO_PEGTL_STRING(text), not_at<Letter>>

struct Escape : seq<one<'\\'>, not_one<'\n'>> {};
template <char Open, char Close> using OnOneLine =
    seq<one<Open>, until<one<Close>, sor<Escape, not_one<'\n'>>>>;
struct Literal : seq<at<one<'\''>>, Must<OnOneLine<'\'', '\''>, "this string is never closed">> {};
struct Set : seq<at<one<'['>>, Must<OnOneLine<'[', ']'>, "this set is never closed">> {};

// A piece of target code. A bracket in one of its strings or comments does not count.
struct InCode : sor<Escape, OnOneLine<'"', '"'>, OnOneLine<'\'', '\''>, LineComment,
    seq<string<'/', '*'>, until<sor<string<'*', '/'>, eof>>>, any> {};
struct Code : seq<at<one<'{'>>, Must<Balanced<'{', '}', InCode>, "this code is never closed">> {};
struct Arguments : seq<at<one<'['>>,
    Must<Balanced<'[', ']', InCode>, "this '[' is never closed">> {};
struct NeedCode : Need<Code, "expected '{'"> {};
struct NeedArguments : Need<Arguments, "expected '['"> {};
struct NeedName : Need<Name, "expected a name"> {};
struct Semicolon : Need<one<';'>, "expected ';'"> {};

template <auto Set> using OptionValue =
    Need<Do<sor<DottedName, Literal, Code, plus<digit>>, Set>, "expected the option's value">;
struct OptionsBlock : seq<PLYX_KEY("options"), Next<one<'{'>>,
    star<Next<Do<Name, &R::name_option>>, Need<one<'='>, "expected '='">,
        OptionValue<&R::set_option>, Semicolon>,
    Need<one<'}'>, "expected an option or '}'">> {};
struct ElementOptions : opt<Next<one<'<'>>,
    list<seq<Need<Do<DottedName, &R::name_option>, "expected an option">,
        opt<Next<one<'='>>, OptionValue<&R::set_element_option>>>, Next<one<','>>>,
    Need<one<'>'>, "expected ',' or '>'">> {};
struct NamedCode : seq<Do<seq<one<'@'>, NeedName, opt<Next<two<':'>>, NeedName>, NeedCode>, &R::add_code>> {};

// A `[` starts a set of characters in a lexer rule, and arguments in a parser rule.
struct LexerAtom : sor<Do<Name, &R::add_name>, Do<Set, &R::add_set>,
    seq<Do<Literal, &R::add_literal>,
        opt<Next<two<'.'>>, Need<Do<Literal, &R::end_range>, "expected a character in quotes">>>> {};
struct ParserAtom : sor<Do<Literal, &R::add_literal>,
    seq<Do<Name, &R::add_name>, opt<Next<Do<Arguments, &R::add_code>>>>> {};

template <class Atom> struct Choices;
template <class Atom> struct Group : seq<Do<one<'('>, &R::open_group>,
    opt<Next<at<sor<one<':', '@'>, seq<PLYX_KEY("options"), Next<one<'{'>>>>>>,
        opt<OptionsBlock>, star<Next<NamedCode>>, Need<one<':'>, "expected ':'">>,
    Choices<Atom>, Need<Do<one<')'>, &R::close_group>, "expected a symbol, '|' or ')'">> {};
template <class Atom> struct Operand : seq<sor<Atom, Group<Atom>, Do<one<'.'>, &R::add_wildcard>,
    seq<Do<one<'~'>, &R::negate>, Need<sor<Atom, Group<Atom>>, "expected a set after '~'">>>,
    ElementOptions> {};
struct Assign : Next<sor<one<'='>, string<'+', '='>>> {};
struct Suffix : seq<Do<seq<one<'?', '*', '+'>, opt<star<space>, one<'?'>>>, &R::set_suffix>> {};
template <class Atom> struct Part : sor<
    seq<Do<seq<Code, opt<star<space>, one<'?'>>>, &R::add_action>, ElementOptions>,
    seq<if_then_else<at<Name, Assign>,
        seq<Do<Name, &R::set_label>, Assign, Need<Operand<Atom>, "expected a symbol after its label">>,
        Operand<Atom>>, opt<Next<Suffix>>>> {};
struct LexerCommand : seq<Need<Do<Name, &R::add_command>, "expected a lexer command">,
    opt<Next<one<'('>>, Need<Do<sor<Name, plus<digit>>, &R::set_command_argument>, "expected a name">,
        Need<one<')'>, "expected ')'">>> {};
template <class Atom> struct OneChoice : seq<Blank, Do<success, &R::open_choice>,
    Do<seq<ElementOptions, star<Next<Part<Atom>>>,
        opt<Next<string<'-', '>'>>, list<LexerCommand, Next<one<','>>>>,
        opt<Next<one<'#'>>, Need<Do<Name, &R::name_choice>, "expected a name after '#'">>>,
        &R::close_choice>> {};
template <class Atom> struct Choices : list<OneChoice<Atom>, Next<one<'|'>>> {};

struct RuleHead : star<Next<sor<OptionsBlock, NamedCode, Do<sor<Arguments,
    seq<sor<PLYX_KEY("returns"), PLYX_KEY("locals")>, NeedArguments>,
    seq<PLYX_KEY("throws"), list<Need<DottedName, "expected a name">, Next<one<','>>>>>, &R::add_code>>>> {};
struct Handler : seq<Do<sor<seq<PLYX_KEY("catch"), NeedArguments, NeedCode>,
    seq<PLYX_KEY("finally"), NeedCode>>, &R::add_code>> {};
template <class Atom> struct RuleOf : seq<Do<Name, &R::open_rule>, RuleHead,
    Need<one<':'>, "expected ':' after the name of a rule">, Choices<Atom>,
    Need<one<';'>, "expected a symbol, '|' or ';'">, star<Next<Handler>>> {};
struct Fragment : seq<Do<PLYX_KEY("fragment"), &R::mark_fragment>,
    Need<at<upper>, "expected the name of a lexer rule">> {};
struct WholeRule : seq<Do<seq<opt<Fragment>,
    if_then_else<at<upper>, RuleOf<LexerAtom>, RuleOf<ParserAtom>>>, &R::close_rule>> {};
struct Mode : seq<PLYX_KEY("mode"), Need<Do<Name, &R::add_mode>, "expected a name">, Semicolon> {};

struct Import : seq<PLYX_KEY("import"),
    list<seq<opt<Next<Name>, Next<one<'='>>>, Need<Do<Name, &R::add_import>, "expected a name">>,
        Next<one<','>>>, Semicolon> {};
// The names in these lists are not kept, since plyx declares a terminal where it is used.
struct NameList : seq<sor<PLYX_KEY("tokens"), PLYX_KEY("channels")>, Next<one<'{'>>,
    opt<list_tail<Next<Name>, Next<one<','>>>>, Need<one<'}'>, "expected a name, ',' or '}'">> {};
struct Whole : seq<opt<Next<Do<sor<PLYX_KEY("lexer"), PLYX_KEY("parser")>, &R::set_kind>>>,
    Need<PLYX_KEY("grammar"), "expected `grammar NAME;`, with which a file of ANTLR 4 starts">,
    Need<Do<Name, &R::name_grammar>, "expected the name of the grammar">, Semicolon,
    star<Next<sor<OptionsBlock, Import, NameList, NamedCode>>>,
    star<Next<sor<Mode, WholeRule>>>, Need<eof, "expected a rule">> {};
// clang-format on
#undef PLYX_KEY

}  // namespace plyx::detail::antlr::g4_syntax
