// The seeded random grammars whose drivers are generated when the tests are built.
#pragma once

#include <span>

#include "glr/random_grammar.hpp"

namespace coded_test {

// In the order of `grammars()`. The writer's output defines it.
std::span<const plyx::Tables* const> generated_tables();

struct TestGrammar {
    std::string rules;
    plyx::Algorithm algorithm;

    plyx::Spec spec() const {
        plyx::Spec g;
        g.algorithm(algorithm);
        g.ignore(" ");
        g.rule(rules);
        return g;
    }
};

// Every third has an `error` rule, and every third is GLR.
inline std::vector<TestGrammar> grammars() {
    constexpr std::size_t count = 24;
    std::mt19937 random(6);
    std::vector<TestGrammar> all;
    while (all.size() < count) {
        const glr_test::RandomGrammar grammar(random);
        TestGrammar one{grammar.text(), plyx::Algorithm::lalr};
        if (all.size() % 3 == 1) one.rules += all.size() % 2 == 0 ? "A : error 'b'" : "A : A error";
        if (all.size() % 3 == 2) one.algorithm = plyx::Algorithm::glr;
        const auto parser = glr_test::try_parser(one.rules, false, one.algorithm);
        if (parser && parser->states().size() >= 8) all.push_back(one);
    }
    return all;
}

}  // namespace coded_test
