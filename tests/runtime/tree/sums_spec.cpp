// A Spec that is written in C++, with a callback, from which the build generates a typed tree.
#include <plyx/plyx.hpp>

namespace sums {

plyx::Spec make_spec() {
    plyx::Spec g;
    g.algorithm(plyx::Algorithm::glr);
    g.ignore(" ");
    g.token("NUMBER", "[0-9]+|zero", [](plyx::Lexeme& number) {
        if (number.text() == "zero") number.discard();
    });
    g.rule("sum : sum@left '+' sum@right -> plus | NUMBER");
    return g;
}

}  // namespace sums
