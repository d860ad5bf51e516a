// Calls and their arguments. A class's bases are arguments too.
#include <algorithm>
#include <string>
#include <vector>

#include "python.hpp"

namespace pyoutline {
namespace {

// In the order in which they come, except that `*a` may also follow `a=1`, and `a` may follow `*a`.
enum class Argument { positional, starred, keyword, mapping };

// Returns the furthest kind so far.
Argument follow(Argument furthest, plyx::Located<Argument> next, plyx::Control& control) {
    if ((next.value == Argument::positional && furthest >= Argument::keyword) ||
        (next.value == Argument::starred && furthest == Argument::mapping)) {
        control.fail(next.span, "a positional argument cannot follow a keyword argument");
    }
    return std::max(furthest, next.value);
}

Form note_call(plyx::Located<Form> callee, plyx::Skip /*arguments*/, Context reader) {
    if (reader->wants_calls && callee.value == Form::dotted_name) {
        std::string name = reader->one_line(callee.span);
        std::erase(name, ' ');
        reader->outline.calls.push_back({reader->scopes.back(), name});
    }
    return Form::value;
}

std::vector<std::string> bases_among(const std::vector<plyx::Located<Argument>>& arguments,
                                     Context reader, plyx::Control& control) {
    std::vector<std::string> bases;
    Argument furthest = Argument::positional;
    for (const plyx::Located<Argument>& argument : arguments) {
        furthest = follow(furthest, argument, control);
        if (argument.value < Argument::keyword) bases.push_back(reader->one_line(argument.span));
    }
    return bases;
}

}  // namespace

void add_arguments(plyx::Spec& g) {
    g.rule("argument : named", [](Form) { return Argument::positional; });
    g.rule("argument : '*' expression", [](Form) { return Argument::starred; });
    g.rule("argument : name '=' expression", [](plyx::Skip, Form) { return Argument::keyword; });
    g.rule("argument : '**' expression", [](Form) { return Argument::mapping; });
    g.rule("arguments : argument");
    g.rule("arguments : arguments ',' argument", follow);

    g.rule("call : '(' [arguments ','? | named clauses] ')'");
    g.rule("primary : primary call", note_call);

    g.rule("bases : ['(' ')']", [] { return std::vector<std::string>(); });
    g.rule("bases : '(' argument+ % ',' ','? ')'", bases_among);
}

}  // namespace pyoutline
