// Lists the products that pass a filter: embed 'price < 10 and name in ["apple", "pear"]'
#include <iostream>
#include <string_view>
#include <vector>

#include "filter.hpp"
#include "filter_tables.hpp"

// A filter is nested closures, so its length bounds the depth of their calls.
constexpr std::size_t max_filter_size = 4096;

int main(int argc, char** argv) {
    if (argc != 2 || std::string_view(argv[1]).size() > max_filter_size) {
        std::cerr << "usage: embed FILTER (of at most " << max_filter_size << " bytes)\n";
        return 2;
    }
    const auto parser = filter_spec().build<Filter>({.tables = &filter_tables()});
    for (const plyx::Diagnostic& warning : parser.warnings()) std::cerr << warning;

    Filter passes;
    try {
        passes = parser.parse(plyx::Source("filter", argv[1]));
    } catch (const plyx::ParseError& error) {
        for (const plyx::Diagnostic& diagnostic : error.diagnostics()) std::cerr << diagnostic;
        return 1;
    }

    const std::vector<Product> products = {
        {"apple", 3, 120}, {"cheese", 14.5, 8}, {"pear", 4.25, 0}, {"saffron", 90, 2}};
    for (const Product& product : products) {
        if (passes(product)) std::cout << product.name << '\n';
    }
}
