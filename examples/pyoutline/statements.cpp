// Python's statements.
#include "python.hpp"

namespace pyoutline {
namespace {

constexpr const char* statements = R"(
    module    : statement*
    statement : line | decorator* (function | class) | if | while | for | try | with | match
    block     : line | NEWLINE INDENT statement+ DEDENT
    line      : simple+ % ';' ';'? NEWLINE

    simple : (target '=')* value
           | one_target update value
           | one_target ':' expression ['=' value]
           | 'import' (dotted ['as' name])+ % ','
           | 'from' origin 'import' ('*' | alias+ % ',' | '(' alias+ % ',' ','? ')')
           | 'pass' | 'break' | 'continue'
           | 'return' expressions?
           | 'raise' [expression ['from' expression]]
           | 'assert' expression [',' expression]
           | 'del' target
           | ('global' | 'nonlocal') name+ % ','
           | 'type' name type_parameters? '=' expression
    value  : expressions | yield
    update : '+=' | '-=' | '*=' | '/=' | '//=' | '%=' | '@=' | '**='
           | '&=' | '|=' | '^=' | '<<=' | '>>='
    origin : ('.' | '...')* dotted | ('.' | '...')+
    alias  : name ['as' name]
    dotted : name+ % '.'

    if      : 'if' named ':' block ('elif' named ':' block)* else?
    while   : 'while' named ':' block else?
    for     : 'async'? 'for' loop_target 'in' expressions ':' block else?
    else    : 'else' ':' block
    try     : 'try' ':' block ((except+ | except_star+) else? finally? | finally)
    except  : 'except' [expression ['as' name]] ':' block
    except_star : 'except' '*' expression ['as' name] ':' block
    finally : 'finally' ':' block

    # Until an `as` comes, what is in the brackets may as well be a tuple.
    with     : 'async'? 'with' (manager+ % ',' | managers) ':' block
    managers : '(' [elements ','] bound (',' manager)* ','? ')'
    manager  : expression | bound
    bound    : expression 'as' bound_target

    loop_target : bound_target+ % ',' ','?
)";

constexpr const char* patterns = R"(
    match    : MATCH elements ','? ':' NEWLINE INDENT case+ DEDENT
    case     : 'case' patterns ['if' named] ':' block
    patterns : (pattern | '*' name)+ % ',' ','?
    pattern  : choice+ % '|' ['as' name]
    choice   : name | constant
             | (name | member) '(' [(pattern+ % ',' (',' field)* | field (',' field)*) ','?] ')'
             | '(' patterns? ')'
             | '[' patterns? ']'
             | '{' [(constant ':' pattern | '**' name)+ % ',' ','?] '}'
    field    : name '=' pattern
    member   : (name | member) '.' name
    constant : member | literal | '-' (NUMBER | IMAGINARY) | '-'? NUMBER ('+' | '-') IMAGINARY
)";

}  // namespace

void add_statements(plyx::Spec& g) {
    g.rule(statements);
    g.rule(patterns);
    // MATCH is also a name. Where a statement starts, as in `match (x):`, shifting makes it the
    // keyword: the lexer gives MATCH only in a line that ends with a colon.
    g.expect(6);

    g.rule(R"(target       : expressions
              bound_target : '*'? primary)",
           [](Form form, plyx::Control& control) {
               if (form == Form::value) control.fail("this cannot be assigned to");
           });
    g.rule("one_target : expressions", [](Form form, plyx::Control& control) {
        if (form != Form::dotted_name && form != Form::single) {
            control.fail("the target must be one name, attribute or subscript");
        }
    });
}

}  // namespace pyoutline
