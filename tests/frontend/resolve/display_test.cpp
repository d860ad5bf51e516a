#include "support.hpp"

namespace plyx::test {
namespace {

const std::string statements =
    "t_ignore = ' '\nt_NAME = '[a-z]+'\nt_N = '[0-9]+'\n"
    "%display expr 'an expression'\n%display atom 'an atom'\n%display type 'a type'\n"
    "%inline op\n%display op 'an operator'\n"
    "s : 'let' NAME [':' type] '=' expr ';' | 'return' expr? ';'\n"
    "type : NAME\nop : '+' | '*'\nexpr : expr op atom | '-' atom | atom\n"
    "atom : NAME | N | '(' expr ')'";

Diagnostic first_error(const char* input, const Options& options = {}) {
    return spec_of(statements).build_tree().try_parse(input, options).diagnostics().at(0);
}

TEST_CASE("a displayed rule stands for its first terminals, and `expected` stays exact") {
    const Diagnostic error = first_error("let a = ;");
    CHECK(error.message == "unexpected ';', expected an expression");
    CHECK(error.expected == std::vector<std::string>{"NAME", "N", "'-'", "'('"});
    CHECK(first_error("return )").message == "unexpected ')', expected an expression or ';'");
    CHECK(first_error("return 1 + ;").message == "unexpected ';', expected an atom");
    CHECK(first_error("return 1 2").message == "unexpected N '2', expected ';' or an operator");
    CHECK(first_error("let a = ;", {.repair = true}).message.starts_with(error.message));
}

TEST_CASE("a displayed rule is named only where it can come") {
    CHECK(first_error("let =").message == "unexpected '=', expected NAME");
    CHECK(first_error("let a : =").message == "unexpected '=', expected a type");
}

}  // namespace
}  // namespace plyx::test
