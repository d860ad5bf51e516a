// The grammar of flex files, which goes by lines.
#pragma once

#include "frontend/syntax/c_syntax.hpp"
#include "tools/flex/file_reader.hpp"
#include "tools/flex/pattern_syntax.hpp"

namespace plyx::detail::flex::syntax {

using F = FileReader;

// clang-format off
struct Blanks : star<blank> {};
struct RestOfLine : until<at<eolf>> {};
struct EmptyLine : seq<Blanks, eol> {};
struct Comment : seq<Do<c_syntax::Comment, &F::add_comment>> {};
struct SectionMark : seq<two<'%'>, RestOfLine> {};

// It ends with the first line that leaves no brace open.
struct Code : seq<Do<success, &F::reset_braces>,
    until<seq<at<eolf>, Do<success, &F::are_braces_closed>>,
        sor<Do<one<'{', '}'>, &F::count_brace>, c_syntax::Piece>>> {};
struct ClosedCode : Must<Code, "a '{' in this code is never closed"> {};
template <class End, auto Member> using Block = seq<at<string<'%', '{'>>,
    Must<seq<any, any, Do<until<at<End>>, Member>, End, RestOfLine>, "this '%{' is never closed">>;
struct BlockOfLines : Block<seq<eol, string<'%', '}'>>, &F::add_code> {};
struct IndentedCode : seq<plus<blank>,
    sor<Comment, Do<seq<not_at<eof>, list<RestOfLine, seq<eol, blank>>>, &F::add_code>, eof>> {};

// Definitions
struct OptionName : plus<sor<alnum, one<'_', '-', '+'>>> {};
struct Option : seq<Do<OptionName, &F::set_option>, opt<Blanks, one<'='>, Blanks,
    Must<Do<seq<one<'"'>, until<one<'"'>, not_one<'\n'>>>, &F::set_option_value>, "expected a value in double quotes">>> {};
struct Declaration : seq<one<'%'>, Must<sor<
    seq<TAO_PEGTL_ISTRING("option"), star<Blanks, Option>, Blanks, Must<at<eolf>, "expected an option">>,
    seq<TAO_PEGTL_ISTRING("top"), Blanks, at<one<'{'>>, Do<ClosedCode, &F::add_code>>,
    seq<sor<TAO_PEGTL_ISTRING("pointer"), TAO_PEGTL_ISTRING("array")>, RestOfLine>,
    seq<Do<one<'s', 'x', 'S', 'X'>, &F::open_conditions>, opt<Name>, Blanks,
        Must<list<Do<Name, &F::declare_condition>, plus<blank>>, "expected a start condition">,
        Blanks, Must<at<sor<eolf, c_syntax::Comment>>, "expected a start condition">>,
    seq<one<'a', 'c', 'e', 'k', 'n', 'o', 'p', 'r', 'A', 'C', 'E', 'K', 'N', 'O', 'P', 'R'>,
        not_at<alpha>, RestOfLine>>,
    "flex has no such directive">> {};
struct Definition : seq<Do<Name, &F::name_definition>, Blanks,
    Must<Do<seq<not_at<eolf>, RestOfLine>, &F::set_definition>, "expected a pattern after the name">> {};
struct LineMark : seq<one<'#'>, Blanks, TAO_PEGTL_STRING("line"), RestOfLine> {};
struct DefinitionLine : sor<EmptyLine, IndentedCode, seq<at<c_syntax::BlockComment>, Comment>,
    BlockOfLines, seq<not_at<two<'%'>>, Declaration>, LineMark, Definition> {};

// Rules
struct Gap : star<space> {};
struct Prefix : seq<not_at<EndOfFile>, one<'<'>,
    list<seq<Gap, Must<Do<sor<Name, one<'*'>>, &F::add_condition>, "expected a start condition">, Gap>,
        one<','>>,
    Must<one<'>'>, "expected ',' or '>'">, star<EmptyLine, Blanks>> {};
struct Action : opt<plus<blank>, sor<
    seq<Do<one<'|'>, &F::share_action>, Blanks, opt<Comment>, RestOfLine>,
    Block<string<'%', '}'>, &F::set_action>, Do<ClosedCode, &F::set_action>>> {};
struct WholeRule : seq<sor<Do<EndOfFile, &F::add_eof_rule>,
    seq<Must<not_at<sor<blank, eolf>>, "expected a pattern, with no blank before it">,
        Must<not_at<string<'/', '*'>>, "a comment among the rules needs a blank before it">,
        Do<success, &F::open_rule>, Do<Elements, &F::add_rule>>>,
    Must<at<sor<blank, eolf>>, "expected a blank before the action">, Action> {};
struct ScopeOpening : seq<not_at<Reference>, Do<one<'{'>, &F::open_scope>> {};
struct RuleLine : sor<EmptyLine, seq<plus<blank>, sor<Comment, eof>>,
    seq<not_at<sor<two<'%'>, eof>>, Blanks, sor<
        Block<string<'%', '}'>, &F::add_code>, Do<one<'}'>, &F::close_scope>,
        seq<opt<Prefix>, sor<ScopeOpening, WholeRule>>>>> {};

struct File : seq<star<DefinitionLine>,
    Must<Do<SectionMark, &F::open_rules>, "expected a definition, or the '%%' before the rules">,
    star<sor<EmptyLine, IndentedCode, BlockOfLines>>, star<RuleLine>,
    Do<opt<SectionMark>, &F::close_rules>, Do<star<any>, &F::add_code>> {};
// clang-format on

}  // namespace plyx::detail::flex::syntax
