// Python's expressions.
#include "python.hpp"

namespace pyoutline {
namespace {

// An outline does not care which operator binds tighter, so there are only as many levels as it
// takes to refuse what Python refuses.
constexpr const char* expressions = R"(
    yield       : 'yield' [expressions | 'from' expression]
    walrus      : name WALRUS expression
    conditional : logic 'if' logic 'else' expression | lambda
    test        : 'not'+ operation | logic ('and' | 'or') 'not'* operation | logic relation operation
    arithmetic  : prefix primary | operation operator prefix? primary

    relation : '<' | '>' | '==' | '!=' | '<=' | '>=' | 'not'? 'in' | 'is' 'not'?
    operator : '+' | '-' | '*' | '/' | '//' | '%' | '@' | '**' | '&' | '|' | '^' | '<<' | '>>'
    prefix   : ('+' | '-' | '~')+ 'await'? | 'await'
    name     : NAME | MATCH | 'case' | 'type'

    slices  : slice+ % ',' ','?
    slice   : named | '*' expression | expression? ':' expression? [':' expression?]

    display : '(' (yield | named clauses) ')'
            | '[' named clauses ']'
            | '{' [elements ','? | entry+ % ',' ','?] '}'
            | '{' (named | expression ':' expression) clauses '}'
    entry   : expression ':' expression | '**' operation
    clauses : ('async'? 'for' loop_target 'in' logic ('if' logic)*)+

    literal : NUMBER | IMAGINARY | 'None' | 'True' | 'False'
            | (STRING | F_START f_part* F_END)+ | BYTES+
    f_part  : F_TEXT | FIELD_START value '='? ['!' NAME] [FORMAT_START f_part*] FIELD_END
)";

Form sequence_of(Form first, Form second) {
    return first == Form::value || second == Form::value ? Form::value : Form::sequence;
}

}  // namespace

void add_expressions(plyx::Spec& g) {
    g.rule(expressions);

    // A rule with no action passes its symbol's Form on.
    g.rule(R"(expressions : items
              items       : item
              item        : expression | starred
              elements    : element
              element     : named | starred
              named       : expression
              expression  : logic
              logic       : operation
              operation   : primary)");
    g.rule(R"(named      : walrus
              expression : conditional
              logic      : test
              operation  : arithmetic
              primary    : literal | display | '...')",
           [](plyx::Skip) { return Form::value; });

    g.rule("primary : name", [](plyx::Skip) { return Form::dotted_name; });
    g.rule("primary : primary '.' name", [](Form object, plyx::Skip) {
        return object == Form::dotted_name ? Form::dotted_name : Form::single;
    });
    g.rule("primary : primary '[' slices ']'", [](Form, plyx::Skip) { return Form::single; });
    g.rule("primary : '(' elements ')'", [](Form inner, plyx::Control& control) {
        if (inner == Form::starred) control.fail("a starred expression needs a comma here");
        return inner == Form::dotted_name ? Form::single : inner;
    });
    g.rule("starred : '*' operation",
           [](Form inner) { return inner == Form::value ? Form::value : Form::starred; });

    g.rule("primary : '(' ')' | '[' ']'", [] { return Form::sequence; });
    g.rule(R"(expressions : items ','
              primary     : '(' elements ',' ')' | '[' elements ','? ']')",
           [](Form inner) { return sequence_of(inner, inner); });
    g.rule(R"(items    : items ',' item
              elements : elements ',' element)",
           sequence_of);
}

}  // namespace pyoutline
