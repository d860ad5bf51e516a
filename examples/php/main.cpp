// php [--tokens | --run] [--origin] [FILE...]
//
// Prints the tree of a PHP program, or its tokens, or runs it. --origin says on standard error
// where the tables came from.
#include "common/inputs.hpp"
#include "grammar.hpp"
#include "interpreter.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool prints_tokens = example::take_flag(arguments, "--tokens");
    const bool runs = example::take_flag(arguments, "--run");

    const plyx::Parser<Node> php = php_spec().build<Node>();
    if (example::take_flag(arguments, "--origin")) {
        std::cerr << (php.origin() == plyx::Origin::built ? "tables: built\n" : "tables: cache\n");
    }

    return example::for_each_input(arguments, [&](const plyx::Source& source) {
        if (prints_tokens) {
            for (const plyx::Token& token : php.lexer().tokenize(source))
                std::cout << token << '\n';
        } else if (runs) {
            run(php.parse(source), source, std::cout);
        } else {
            std::cout << php.parse(source);
        }
    });
}
