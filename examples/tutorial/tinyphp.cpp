// The interpreter of the tutorial: `tinyphp FILE` runs a small subset of PHP.
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <string>

#include "php_ast.hpp"

namespace {

// Every value is a string, and arithmetic reads it as a number.
using Value = std::string;
using Variables = std::map<std::string_view, Value>;

double number(const Value& value) {
    return std::strtod(value.c_str(), nullptr);
}

Value calculate(double left, std::string_view op, double right) {
    std::ostringstream result;
    result.precision(14);
    if (op == "<") result << (left < right);
    if (op == "+") result << left + right;
    if (op == "-") result << left - right;
    if (op == "*") result << left * right;
    return result.str();
}

class Interpreter {
public:
    explicit Interpreter(const php::Ast& ast) : ast_(ast) {
        for (const php::Function function : ast.root().functions()) {
            const auto [first, is_new] = functions_.emplace(function.name().text(), function);
            if (is_new) continue;
            const plyx::Source& source = ast.source();
            throw plyx::Error({source.error(function.name().span(), "this function exists already")
                                   .note(source, first->second.name().span(), "defined here")});
        }
    }

    // Gives the value of a `return`, if one has run.
    std::optional<Value> run(plyx::Range<php::Statement> statements, Variables& variables) {
        std::optional<Value> result;
        const auto holds = [&](php::Expr e) { return number(evaluate(e, variables)) != 0; };
        for (const php::Statement statement : statements) {
            const Nesting nesting(*this, statement.span());
            statement.visit(
                [&](php::Assignment s) {
                    Value value = evaluate(s.value(), variables);
                    variables[s.name().text()] = std::move(value);
                },
                [&](php::Echo s) {
                    for (const php::Expr e : s.values()) std::cout << evaluate(e, variables);
                    std::cout << '\n';
                },
                [&](php::If s) {
                    if (holds(s.condition())) result = run(s.body().statements(), variables);
                },
                [&](php::While s) {
                    while (!result && holds(s.condition()))
                        result = run(s.body().statements(), variables);
                },
                [&](php::Return s) { result = evaluate(s.value(), variables); });
            if (result) break;
        }
        return result;
    }

private:
    // The interpreter recurses, so it counts its depth and stops before the call stack is full.
    struct Nesting {
        Nesting(Interpreter& interpreter, plyx::Span place) : depth(++interpreter.depth_) {
            if (depth > 1000) interpreter.fail(place, "this is nested too deeply");
        }
        ~Nesting() { --depth; }

        int& depth;
    };

    [[noreturn]] void fail(plyx::Span place, std::string message) const {
        throw plyx::Error({ast_.source().error(place, std::move(message))});
    }

    Value evaluate(php::Expr expr, const Variables& variables) {
        const Nesting nesting(*this, expr.span());
        return expr.visit(
            [&](php::Number e) { return Value(e.text()); },
            [&](php::Group e) { return evaluate(e.inner(), variables); },
            [&](php::Call e) { return call(e, variables); },
            [&](php::Binary e) {
                const double left = number(evaluate(e.left(), variables));
                return calculate(left, e.op().text(), number(evaluate(e.right(), variables)));
            },
            [&](php::Variable e) {
                const auto found = variables.find(e.text());
                if (found == variables.end()) fail(e.span(), "this variable has no value");
                return found->second;
            },
            [&](php::String e) {
                Value text;
                for (const auto part : e.parts()) {
                    const auto variable = part.as<php::Variable>();
                    text += variable ? evaluate(*variable, variables) : Value(part.text());
                }
                return text;
            });
    }

    Value call(php::Call call, const Variables& variables) {
        const auto found = functions_.find(call.name().text());
        if (found == functions_.end()) fail(call.name().span(), "there is no such function");
        const auto parameters = found->second.parameters();
        const auto arguments = call.arguments();
        if (arguments.size() != parameters.size()) fail(call.span(), "wrong number of arguments");

        Variables locals;
        for (std::size_t i = 0; i < arguments.size(); ++i)
            locals[parameters[i].text()] = evaluate(arguments[i], variables);
        return run(found->second.body().statements(), locals).value_or("");
    }

    const php::Ast& ast_;
    std::map<std::string_view, php::Function> functions_;
    int depth_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: tinyphp FILE\n";
        return 2;
    }
    try {
        const php::Ast ast = php::parser().parse(plyx::Source::read(argv[1]), {.repair = true});
        Variables globals;
        Interpreter(ast).run(ast.root().statements(), globals);
    } catch (const plyx::Error& error) {
        for (const plyx::Diagnostic& diagnostic : error.diagnostics()) std::cerr << diagnostic;
        return 1;
    }
}
