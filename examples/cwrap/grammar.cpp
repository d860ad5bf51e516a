#include "grammar.hpp"

#include <string>

namespace cwrap {
namespace {

// Specifiers hold one typedef name or else built-in types, so `T x` and `unsigned x` have one
// reading each. Outside expressions, only a parameter such as `int (T)` has two.
constexpr const char* declarations = R"(
    file        : (declaration | definition | assertion | asm ';' | ';')*
    definition  : specifiers declarator block
    declaration : specifiers [declared (',' attribute* declared)*] ';'
    declared    : declarator asm? attribute* ['=' initializer]
    assertion   : EXTENSION? '_Static_assert' '(' conditional [',' STRING+] ')' ';'

    specifiers  : modifier* (NAME modifier* | type (type | modifier)*)
    modifier    : storage | qualifier | attribute | EXTENSION | COMPLEX
    storage     : 'typedef' | 'extern' | 'static' | 'auto' | 'register' | '_Noreturn'
                | INLINE | THREAD_LOCAL | '_Alignas' '(' operand ')'
    qualifier   : CONST | VOLATILE | RESTRICT | '_Atomic'
    type        : 'void' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | '_Bool'
                | SIGNED | 'unsigned' | '__int128'
                | record | enum | typeof | '_Atomic' '(' type_name ')'
    typeof      : TYPEOF '(' (type_name | expression) ')'

    record      : ('struct' | 'union') attribute* (NAME | NAME? '{' member* '}')
    member      : specifiers field* % ',' ';' | assertion | ';'
    field       : (declarator | declarator? ':' conditional) attribute*
    enum        : 'enum' attribute* (NAME | NAME? '{' enumerator+ % ',' ','? '}')
    enumerator  : NAME attribute* ['=' conditional]

    declarator  : pointer* (NAME | '(' attribute* declarator ')') (array | parameters)*
    abstract    : pointer+
                | pointer* (array | parameters | '(' attribute* abstract ')') (array | parameters)*
    pointer     : '*' (qualifier | attribute)*
    array       : '[' (qualifier | 'static')* (assignment | '*')? ']'
    parameters  : '(' [parameter+ % ',' [',' '...']] ')'
    parameter   : specifiers [declarator attribute* | abstract]
    type_name   : specifiers abstract?

    initializer : assignment | braces
    braces      : '{' [([designator+ '='] initializer)+ % ',' ','?] '}'
    designator  : '.' NAME | '[' conditional ['...' conditional] ']'

    attribute   : ATTRIBUTE '(' '(' (property | ',')* ')' ')'
    property    : (NAME | CONST) ['(' assignment* % ',' ')']
    asm         : ASM (VOLATILE | INLINE | 'goto')* '(' STRING+ (':' asm_operand* % ',')* ')'
    asm_operand : ['[' NAME ']'] STRING+ ['(' expression ')'] | NAME
)";

constexpr const char* statements = R"(
    block     : '{' (statement | declaration | assertion | '__label__' NAME+ % ',' ';')* '}'
    statement : block | expression? ';' | attribute+ ';' | asm ';'
              | (NAME | 'default' | 'case' conditional ['...' conditional]) ':' statement
              | 'if' '(' expression ')' statement %prec THEN
              | 'if' '(' expression ')' statement 'else' statement
              | ('switch' | 'while') '(' expression ')' statement
              | 'do' statement 'while' '(' expression ')' ';'
              | 'for' '(' (declaration | expression? ';') expression? ';' expression? ')' statement
              | ('goto' (NAME | '*' expression) | 'continue' | 'break' | 'return' expression?) ';'
)";

// No expression is evaluated here, so the binary operators share a level.
constexpr const char* expressions = R"(
    expression  : assignment+ % ','
    assignment  : conditional | unary assign assignment
    conditional : binary | binary '?' expression? ':' conditional
    binary      : cast | binary infix cast
    cast        : unary | '(' type_name ')' cast
    unary       : postfix | prefix cast | '&&' NAME | ('sizeof' | ALIGNOF) (unary | '(' type_name ')')
    postfix     : primary | '(' type_name ')' braces
                | postfix ('[' expression ']' | '(' operand* % ',' ')' | ('.' | '->') NAME | '++' | '--')
    primary     : NAME | NUMBER | CHARACTER | STRING+ | '(' (expression | block) ')'
                | '_Generic' '(' assignment (',' (type_name | 'default') ':' assignment)+ ')'
    operand     : assignment | type_name  # as in __builtin_va_arg(list, int)

    assign : '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|='
    infix  : '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!='
           | '&' | '^' | '|' | '&&' | '||'
    prefix : '++' | '--' | '&' | '*' | '+' | '-' | '~' | '!' | EXTENSION | '__real__' | '__imag__'
)";

// GNU C spells `const` also as `__const` and `__const__`.
plyx::TokenHandle::Keywords gnu_keywords() {
    plyx::TokenHandle::Keywords keywords = {
        {"_Alignof", "ALIGNOF"},           {"__alignof", "ALIGNOF"},
        {"__alignof__", "ALIGNOF"},        {"_Complex", "COMPLEX"},
        {"__complex__", "COMPLEX"},        {"__attribute", "ATTRIBUTE"},
        {"__attribute__", "ATTRIBUTE"},    {"__extension__", "EXTENSION"},
        {"_Thread_local", "THREAD_LOCAL"}, {"__thread", "THREAD_LOCAL"}};
    const plyx::TokenHandle::Keywords spelt_three_ways = {
        {"asm", "ASM"},           {"const", "CONST"},   {"inline", "INLINE"},
        {"restrict", "RESTRICT"}, {"signed", "SIGNED"}, {"typeof", "TYPEOF"},
        {"volatile", "VOLATILE"}};
    for (const auto& [word, terminal] : spelt_three_ways) {
        for (const std::string& text : {word, "__" + word, "__" + word + "__"}) {
            keywords.emplace_back(text, terminal);
        }
    }
    return keywords;
}

void add_tokens(plyx::Spec& g) {
    g.match(plyx::Match::ordered);
    g.ignore(" \t\n\f\v");
    g.token("ignore_COMMENT", R"(/\*(?s:.)*?\*/|//.*)");
    // What a preprocessor leaves: line markers, pragmas and, if asked, the macros.
    g.token("ignore_MARKER", R"(#[ \t]*(?:[0-9]|line|pragma|ident|define|undef)(?:\\\n|.)*)");
    g.token("ignore_DIRECTIVE", R"(#.*)", [](plyx::Lexeme& t) {
        t.fail("this file is not preprocessed: run `cc -E` on it first");
    });
    g.token("STRING", R"re((?:u8|[uUL])?"(?:[^"\\\n]|\\.)*")re");
    g.token("CHARACTER", R"((?:u8|[uUL])?'(?:[^'\\\n]|\\.)+')");
    g.token("NUMBER", R"(\.?[0-9](?:[eEpP][-+]|[0-9a-zA-Z_.])*)");
    const std::string letter = R"((?:[a-zA-Z_$]|\\[uU][0-9a-fA-F]{4}))";
    g.token("NAME", letter + "(?:" + letter + "|[0-9])*").keywords(gnu_keywords());
}

}  // namespace

plyx::Parser<plyx::Tree> make_c_parser() {
    plyx::Spec g;
    g.algorithm(plyx::Algorithm::glr);
    add_tokens(g);
    g.precedence("THEN");
    g.precedence("'else'");
    g.rule(declarations);
    g.rule(statements);
    g.rule(expressions);

    // A node with one child gives way to it, unless it is one of these.
    g.keep("file declared specifiers storage declarator abstract pointer parameter");
    return g.build_tree();
}

}  // namespace cwrap
