// php [--tokens | --run | --lsp] [--linked] [--origin] [FILE...]
// php lex | parse | check | test | report | lsp | extension ...
//
// Prints the tree of a PHP program, or its tokens, or runs it. It builds its tables once and then
// reads them from the cache; with --linked it uses those in tables/. --origin says on standard
// error which it did. With --lsp it is a language server for an editor. The second form is
// the `plyx` command, for this grammar.
#include <plyx/command.hpp>
#include <plyx/lsp.hpp>

#include "common/inputs.hpp"
#include "grammar.hpp"
#include "interpreter.hpp"
#include "php_tables.hpp"
#include "unset_variables.hpp"

namespace {

const char* name_of(plyx::Origin origin) {
    if (origin == plyx::Origin::linked) return "linked";
    return origin == plyx::Origin::cache ? "cache" : "built";
}

int serve_php(const plyx::Parser<Node>& php) {
    return plyx::serve(php, {.name = "php", .check = find_unset_variables});
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 1 && plyx::is_command(argv[1])) {
        const auto lsp = [] { return serve_php(php_spec().build<Node>()); };
        return plyx::run_command(php_spec(), argc, argv, {.lsp = lsp});
    }

    std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool prints_tokens = example::take_flag(arguments, "--tokens");
    const bool runs = example::take_flag(arguments, "--run");
    const bool links = example::take_flag(arguments, "--linked");

    const plyx::Parser<Node> php =
        php_spec().build<Node>({.tables = links ? &php_tables() : nullptr});
    if (example::take_flag(arguments, "--origin")) {
        std::cerr << "tables: " << name_of(php.origin()) << '\n';
    }
    if (example::take_flag(arguments, "--lsp")) return serve_php(php);

    return example::for_each_input(arguments, [&](const plyx::Source& source) {
        if (prints_tokens) {
            for (const plyx::Token& token : php.lexer().tokenize(source))
                std::cout << token << '\n';
        } else if (runs) {
            // This throws all the errors at once, before anything has run.
            run(php.parse(source, {.repair = true}), source, std::cout);
        } else {
            std::cout << php.parse(source);
        }
    });
}
