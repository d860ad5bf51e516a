// The time until the PHP example's parser is ready: `php_start linked|built`. Only a process's
// first build is what its user waits for, so there is one.
#include <chrono>
#include <iostream>

#include "grammar.hpp"
#include "node.hpp"
#include "php_tables.hpp"

int main(int /*argc*/, char** argv) {
    const bool links = std::string_view(argv[1]) == "linked";
    const auto start = std::chrono::steady_clock::now();
    const auto parser =
        php_spec().build<Node>({.tables = links ? &php_tables() : nullptr, .cache = false});
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return parser.origin() == (links ? plyx::Origin::linked : plyx::Origin::built) ? 0 : 1;
}
